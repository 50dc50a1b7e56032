from elocalc.report.commands.plan import REPORT
from elocalc.web.form_page import FormPage

PAGE = FormPage(
    path="plan",
    title="What score do I need?",
    lead="List the games so far, and leave those to come at “?”.",
    report=REPORT,
    next_step="What score do I need?",
)
