"""Which notes a page shows in full, and which it folds into one line."""

from collections.abc import Iterable

from elocalc.model.change import Note

# These only tell how the answer was reached. Any other may call for the user to do something.
ROUTINE = frozenset(
    {
        "cap_exempt",
        "cap_used",
        "certificate",
        "chance_test",
        "columns_read",
        "corrected",
        "date_unused",
        "draw_model",
        "event_ratings",
        "events_split",
        "federation_codes",
        "federations_unknown",
        "file_read",
        "forfeits_unseen",
        "games_counted",
        "k_reduced",
        "kind_from_file",
        "list_used",
        "month_by_month",
        "norms_unchecked",
        "not_checked",
        "opponents_as_given",
        "opponents_computed",
        "period_split",
        "pool_from_file",
        "ratings_by_game",
        "ratings_computed",
        "score_rounding",
        "separate_lists",
        "start_ratings",
        "system_from_file",
        "titles_unknown",
        "unplayed_rows",
        "unrated_players",
        "usual_games",
        "whole_ratings",
        "women_unknown",
    }
)


def sorted_out(notes: Iterable[Note]) -> tuple[list[Note], list[Note]]:
    """The notes to show, and the routine ones."""
    shown: list[Note] = []
    routine: list[Note] = []
    for note in notes:
        (routine if note.code in ROUTINE else shown).append(note)
    return shown, routine
