from elocalc.report.commands.norm import REPORT
from elocalc.web.form_page import FormPage

PAGE = FormPage(
    path="norm",
    title="Title norms",
    lead="List one event's rounds in order, and leave games to come at “?”.",
    report=REPORT,
    next_step="Is it a norm?",
)
