"""One hero's sheet, in each of the ways that people type it."""

from dataclasses import replace

from bot.formats.upload import read_upload, text_of_upload
from rules import READY_MADE

ETEUS = replace(READY_MADE["Eteus"], weapons=(), armour=None)
LABELLED = ["Strength", "Stamina", "Agility", "Knit", "Kit", "Wit", "Animism", "Social", "Esoteric"]
PAIRS = list(zip(LABELLED, "445423423", strict=True))


def read_file(name, data):
    return read_upload(name, text_of_upload(data))


def each(form, joint="\n"):
    return joint.join(form.format(label, value) for label, value in PAIRS)


CLEAN = "Name: Eteus\n" + each("{}: {}")
FORMS = {
    "equals": "name = Eteus\n" + each("{}={}"),
    "spaces": "Eteus\n" + each("{} {}"),
    "name last": each("{} {}") + "\nEteus",
    "a spreadsheet's two columns": "Name\tEteus\t\n" + each("{}\t{}\t"),
    "a spreadsheet's two rows": "Name\t" + each("{0}", "\t") + "\nEteus\t" + each("{1}", "\t"),
    "CSV": '"Name","Eteus"\n' + each('"{}","{}.0"'),
    "a column of remarks": "Name,Eteus,the elder\n" + each("{},{},rolled"),
    "an empty first column": ";Name;Eteus\n" + each(";{};{}"),
    "semicolons": "Name;Eteus;\n" + each("{};{};"),
    "all on one line": "Eteus " + each("{} {}", " "),
    "one line": "Eteus, " + each("{} {}", ", "),
    "one line with a label": "Name: Eteus; " + each("{}: {}", "; "),
    "the name in mid-line": each("{} {}", ", ") + ", Name: Eteus",
    "no commas": "Eteus\n" + each("{:.3} {}", " "),
    "the bot's own card": "Eteus\nBody 13\n" + each("{}\xa0{}", " · "),
    "Discord": "## **Eteus**\n\n```md\n" + each("> - **{}:** {}") + "\n```",
    "bold labels": "**Name:** Eteus\n" + each("• __{}__ – **{}**"),
    "a numbered list": "Name - Eteus\n" + each("1. {}-{}"),
    "a table": "| Name | Eteus |\n|---|---|\n" + each("| {} | {} |"),
    "brackets": "Eteus\n" + each("{} (d6, 1-6): {} [was 1, Wit 6]"),
    "dice and fractions of six": "Eteus\n" + each("{} d6: {}/6"),
    "aliases": CLEAN.replace("Stamina", "END")
    .replace("Wit", "Wits")
    .replace("Animism", "animistic")
    + "\nPanic 1",
    "headings": "Eteus\nAbilities:\nBody\n" + each("{}: {}") + "\nMANIAS\nFear:",
    "a row for each pillar": "Eteus\nBody: Str 4, Sta 4, Agi 5\n**Mind 9:** Knit 4, Kit 2, Wit 3\n"
    "Spirit - Ani 4, Soc 2, Eso 3\nManias: Discord 4, Fear 1, Rout 1",
    "twice, alike": CLEAN + "\nSta 4",
    "remarks": "Eteus\n"
    + each("{}: {} at 20, having marched 300 miles, wit 1 day dull, fear 2 more"),
    "remarks without digits": "Eteus\n" + each("{}: {} (a wrestler)", ", "),
    "words before the number": "Eteus\n" + each("{}: a solid {}"),
    "a sum": CLEAN + "\nBody: 4 + 4 + 5 = 13\nPathos: Stamina 4 + Animism 4 = 8",
}


PLAIN_FORMS = {
    "a longer label for the name": "Character Name: Eteus\n" + each("{} {}"),
    "an empty corner cell": "," + each("{0}", ",") + "\nEteus," + each("{1}", ","),
    "an empty corner over a column": "\tEteus\n" + each("{}\t{}"),
    "a header row": "Attribute,Value\nName,Eteus\n" + each("{},{}"),
    "hollow bullets": "○ Eteus\n" + each("○ {}: {}"),
    "a numbered name": "1. Eteus\n" + each("2) {} {}"),
    "emoji": "📜 Name: Eteus\n" + each("💪 {} {}"),
    "Discord's own emoji": "Eteus\n" + each("<:axe:123> :muscle: 1️⃣ {} {}"),
    "a heading before a row": "Eteus\nPhysical: Str 4, Sta 4, Agi 5\n" + each("{} {}")[30:],
    "and": "Eteus\n" + each("{} {}", " and "),
    "numbers first, with no commas": "Eteus\n" + each("{1} {0:.3}", " "),
    "each number under its label": "Eteus\n" + each("{}\n{}"),
    "a row of numbers under a row of labels": f"Eteus\n{each('{0}', ' ')}\n{each('{1}', ' ')}",
    "a title": "Character Sheet\nEteus\n" + each("{} {}"),
    "a title with the name": "GRUNT character sheet - Eteus\n" + each("{} {}"),
    "a code fence": "```Eteus\n" + each("{} {}") + "```",
    "numbers first": "Eteus\n" + each("{1} {0}", ", "),
    "pillars with brackets": "Eteus\nBody 13 (Str 4, Sta 4, Agi 5)\n"
    "Mind 9 [Knit 4 / Kit 2 / Wit 3]\nSpirit: 4 Ani, 2 Soc, 3 Eso",
}
