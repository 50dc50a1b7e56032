from elocalc.web.tournament.history import HistoryPage

PAGE = HistoryPage(
    path="history",
    title="How am I doing?",
    lead="Give an export of your games or a table with dates, type them, or do both.",
)
