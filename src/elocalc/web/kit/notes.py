"""Which notes a page marks as doubts, which it shows plainly, and which it folds into one line."""

from collections.abc import Collection, Iterable

from elocalc.model.change import Note

# The input contradicts itself or looks wrong, so the answer may be wrong too.
DOUBTS = frozenset(
    {
        "actual_differs",
        "ambiguous_date",
        "bad_rows",
        "cap_uncertain",
        "correction_unused",
        "counted_anyway",
        "date_doubtful",
        "event_doubtful",
        "field_doubtful",
        "k_contradicted",
        "k_differs",
        "k_doubtful",
        "list_differs",
        "list_ids_repeated",
        "list_unusable",
        "months_skipped",
        "namesakes",
        "near_duplicate_names",
        "no_ratings",
        "nobody_rated",
        "off_the_scale",
        "other_name",
        "other_pool",
        "other_system",
        "partial_file",
        "players_later",
        "pool_differs",
        "published_differs",
        "rating_differs",
        "rating_doubtful",
        "round_dates_ignored",
        "rules_uncertain",
        "signs_as_results",
        "site_ratings",
        "start_below_floor",
        "target_doubtful",
        "time_control_too_fast",
        "unreadable_date",
    }
)
# These only tell how the answer was reached. Any other may call for the user to do something.
ROUTINE = frozenset(
    {
        "big_swiss",
        "cap_exempt",
        "cap_used",
        "certificate",
        "chance_test",
        "change_limited",
        "columns_read",
        "corrected",
        "date_unused",
        "draw_model",
        "eight_games",
        "estimate",
        "event_ratings",
        "events_split",
        "federation_codes",
        "federations_unknown",
        "fide_flag",
        "file_read",
        "forfeits_unseen",
        "full_score",
        "games_counted",
        "house_rules",
        "k_from_title",
        "k_reduced",
        "kind_from_file",
        "list_used",
        "month_by_month",
        "norms_unchecked",
        "not_checked",
        "one_player",
        "one_tournament",
        "opponents_as_given",
        "opponents_computed",
        "period_split",
        "pool_from_file",
        "rating_unused",
        "ratings_by_game",
        "ratings_computed",
        "scenarios_limited",
        "score_rounding",
        "separate_lists",
        "start_ratings",
        "system_from_file",
        "tau_assumed",
        "titles_unknown",
        "unplayed_rows",
        "unrated_players",
        "usual_games",
        "volatility_assumed",
        "whole_ratings",
        "women_only",
    }
)


def sorted_out(
    notes: Iterable[Note], most: int | None = None, asked: Collection[str] = ()
) -> tuple[list[Note], list[Note]]:
    """The notes to show, up to `most` and with doubts first, and those to fold."""
    shown: list[Note] = []
    routine: list[Note] = []
    for note in sorted(notes, key=lambda note: note.code not in DOUBTS):
        (routine if note.code in ROUTINE or note.code in asked else shown).append(note)
    limit = len(shown) if most is None else most
    return shown[:limit], shown[limit:] + routine
