"""Three invented reports of one event."""

from tests.desk import article

AGROUND = "A passenger ferry ran aground off Norway in thick fog, the coastguard said."
RESCUE = "Lifeboats carried 212 passengers from the ferry to a school gymnasium."
INQUIRY = "Transport Minister Anna Berg ordered an inquiry into the radar of the passenger ferry."
REPORTS = [
    article(
        "Passenger ferry stranded - Harbour Post",
        f"Tugs in the harbour. (AP Photo/Bo Dahl)\n\nOSLO (AP) — {AGROUND} He said that the "
        "passenger ferry ran aground off Norway in thick fog.\n\nRead more: Getty Images",
        publisher="Harbour Post",
        url="https://post.example/ferry",
    ),
    article(
        "Lifeboats reach stranded passenger ferry",
        f"In thick fog, a passenger ferry has run aground off Norway. {RESCUE}",
        publisher="Daily Lantern",
        hours=1,
    ),
    article(
        "Minister orders inquiry",
        f"{INQUIRY} Berg spoke to the Harbour Post on Tuesday.",
        publisher="Northern Wire",
        hours=2,
    ),
]
