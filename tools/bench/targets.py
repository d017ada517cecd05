"""What a figure should be, and whether it was."""

# Each line that missed its target in this run.
missed: list[str] = []


def report(figure: str, target: str, *, is_met: bool) -> None:
    line = f"{figure} [target: {target}]"
    if is_met:
        print(f"{line} met")
    else:
        print(f"{line} MISSED")
        missed.append(line)


def report_ratio(what: str, ratio: float, base: str, *, most: float) -> None:
    report(f"{what}: {ratio:.2f} times {base}", f"under {most:g}", is_met=ratio < most)
