from elocalc.report.commands.event import REPORT
from elocalc.web.form_page import FormPage

PAGE = FormPage(
    path="event",
    title="Rate a whole event",
    lead="Every player's change from a tournament's file. The file is not kept.",
    report=REPORT,
    submit="Rate the event",
    system_from_file=True,
)
