"""Making, editing and showing heroes; berserkers and nightfall."""
