from elocalc.report.commands.initial import REPORT
from elocalc.web.form_page import FormPage

PAGE = FormPage(
    path="initial",
    title="First FIDE rating",
    lead="List every event that you have played while unrated.",
    report=REPORT,
    next_step="First rating",
)
