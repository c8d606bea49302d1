"""Where sentences begin and end."""

import regex

_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|Sen|Sens|Rep|Reps|Gov|Gen|Lt|Col|Maj|Sgt|Capt|Cmdr|Adm|Det|Insp|Rev|Pres|Atty"
    "|St|Mt|Ft|Jr|Sr|Sra|Mme|No|Nr|Inc|Corp|Co|Ltd|Bros|vs|v|bzw|ca|г|им|ул"
    "|Jan|Feb|Aug|Sep|Sept|Oct|Nov|Dec"
    "|Ala|Ariz|Calif|Colo|Conn|Fla|Ga|Ill|Ind|Kan|Ky|Mass|Md|Mich|Minn|Mo|Pa|Tenn|Va|Vt|Wash|Wis"
)
_BREAK = regex.compile(
    rf"""
    \n\s*
    | (?<=[。！？])\s*
    | (?<= [.!?…] ["'”’»)\]]{{0,2}} )
      (?<! \b(?:{_ABBREVIATIONS}|\p{{Lu}}|[ap]\.m)\. )
      [^\S\n]+
      (?= ["'“‘«„(\[¿¡@\#]{{0,2}} [\p{{Lu}}\p{{Lo}}\d] )
    """,
    regex.VERBOSE,
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without surrounding space. A line break ends one."""
    spans = []
    start = len(text) - len(text.lstrip())
    for end, following in [*(found.span() for found in _BREAK.finditer(text)), (len(text), 0)]:
        if sentence := text[start:end].rstrip():
            spans.append((start, start + len(sentence)))
        start = max(start, following)
    return spans
