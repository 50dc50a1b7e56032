from elocalc.report.commands.performance import REPORT
from elocalc.web.form_page import FormPage

PAGE = FormPage(
    path="performance",
    title="Tournament performance",
    lead="The rating that your results amount to, in three ways.",
    report=REPORT,
    next_step="Performance",
)
