from elocalc.report.commands.period import REPORT
from elocalc.web.form_page import FormPage

PAGE = FormPage(
    path="",
    title="Chess rating calculator",
    lead="The figure that the federation will publish, with the working.",
    report=REPORT,
    next_step="Rating change",
    remembers=True,
)
