from elocalc.report.commands.history import REPORT
from elocalc.web.form_page import FormPage

PAGE = FormPage(
    path="history",
    title="How am I doing?",
    lead="Give an export of your games, or a table with dates, or type them.",
    report=REPORT,
    next_step="How am I doing?",
    file_first=True,
    system_from_file=True,
)
