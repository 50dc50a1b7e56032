"""English, with the abbreviations and signs that files in every language borrow."""

from elocalc.model.languages.language import Language

ENGLISH = Language(
    "en",
    headings={
        "player": "player, name, names, players, full name, member, participant, username, "
        "navn, namn, nimi, jmeno, meno, nev, isim, ime",
        "surname": "surname, last name, family name",
        "given_name": "first name, forename, given name",
        "rating": "rating, ratings, rtg, rtng, rat, elo, strength, rate",
        "fide_rating": "rtgi, eloi, irtg, rtgf, elof, frtg, ratingi",
        "national_rating": "rtgn, elon, nrtg, grade, grading, nat rating, nat rtg, nat elo, "
        "elo nat, rtg nat",
        "id": "id, fide number, fide no, fide nr, fide code, id number, id no, fin",
        "title": "title, t, ti, tit",
        "federation": "federation, fed, feder, fede, country, nation, nat, nationality",
        "born": "born, birth year, year of birth, yob, birth, birth date, birthday, "
        "date of birth, dob, bday",
        "k": "k, k factor, coefficient, coeff, coef, k value, development coefficient",
        "team": "team",
        "sex": "sex, gender, sx",
        "peak": "peak, peak rating, highest rating",
        "games_played": "games played, career games, total games",
        "games": "games, rated games",
        "as_of": "as of",
        "deviation": "deviation, rating deviation",
        "result": "result, results, res, outcome, game result, wdl, wld, wl",
        "score": "score, scored",
        "second_result": "second result, second game, return, return game, return result, "
        "return leg, rematch",
        "points": "points, point, pts, pt",
        "total": "total, tot",
        "colour": "colour, color, c, col, clr, side, played as, pieces, wb, bw",
        "date": "date, day, played, played on, game date, date played, utc date, when, datetime, "
        "timestamp",
        "month": "month",
        "year": "year, season",
        "time": "time, utc time, start time, time of day, minutes, min, mins",
        "event": "event, tournament, event name, tournament name, competition, tourney",
        "round": "round, r, rd, rnd, round no, round number",
        "time_control": "time control, tc, rate of play, speed, time class, clock, tempo",
        "variant": "variant, rules",
        "kind": "kind, type, game type, format, mode, category, section, division, stage",
        "rated": "rated, counts, counted, graded, is rated, rated game, for rating, counts for "
        "rating, include, included, elo relevant",
        "remark": "note, notes, comment, comments, remark, remarks, termination, status, reason, "
        "how",
        "number": "number, no, nr, n, num, sno, snr, stnr, start no, start number, pair no, #",
        "rank": "rank, rk, pos, position, place, pl",
    },
    owners={
        "white": "white, whites",
        "black": "black, blacks",
        "first": "player 1, player a, player one, p1, home",
        "second": "player 2, player b, player two, p2, away, visitor",
        "winner": "winner, won by",
        "loser": "loser",
        "opponent": "opponent, opponents, opp, opps, oppo, against, vs, versus, their, theirs, "
        "them",
        "own": "my, own, your, mine, me",
    },
    qualifiers={
        "fide": "fide, international, int, intl, intern, internat",
        "national": "national, local, loc, nat",
        "online": "online",
        # Named bodies. A system claims those that are its own, in its `Ratings`.
        "other": "uscf, us chess, ecf, cfc, acf, icu, club, dsb, lichess, chess com",
        "estimated": "estimated, est, provisional, prov",
        "before": "before, old, pre, start, starting, initial, previous, prev, then, "
        "at the time, at time",
        "after": "after, new, post, end, final, live, next",
        "derived": "change, chg, diff, difference, delta, gain, performance, perf, tpr, average, "
        "avg, expected, exp, cumulative, cum, running, so far, total change, margin",
        "standard": "standard, std, classical, regular",
        "rapid": "rapid, quick, rpd, rap",
        "blitz": "blitz, blz",
    },
    fillers="of, the, s, for, game, current",
    present="current, today, todays, now, latest",
    colours={"white": "w, wh, □, ⚪, ♔, ○", "black": "b, bl, blk, ■, ⚫, ♚, ●"},
    results={
        "win": "win, won, w, victory",
        "draw": "draw, drawn, drew, d, tie, tied, agreed, repetition, stalemate, insufficient, "
        "50 move, time vs insufficient",
        "loss": "loss, lost, lose, l, defeat, checkmated, resigned, timeout, abandoned",
        "forfeit": "forfeit, forfeited, default, defaulted, def, walkover, wo, ff, f, k, no show, "
        "by default, by forfeit, dflt",
        "wins": "wins",
        "pending": "pending, adj, adjourned, postponed, to play, tbd, tbc, tba, to be played, not "
        "yet played, in progress, ongoing, rearranged, rescheduled, p p",
        "not_rated": "not rated, unrated, casual, void, cancelled, annulled, non rated, ungraded, "
        "not graded, not for rating, not to be rated, does not count, doesnt count, not counted, "
        "canceled",
        "friendly": "friendly, friendlies, skittles, offhand, simul, simultaneous, training game, "
        "practice game, training, practice, online",
    },
    byes="bye, half point bye, full point bye, zero point bye, not paired, unpaired, not played, "
    "no opponent, free round, absent, forfeit, no game, half bye, full bye, zero bye, point bye, "
    "pt bye, half pt bye, full pt bye, bye half, bye half point, bye full point, requested bye, "
    "bye requested, pairing allocated bye, hpb, withdrawn, sits out, sitting out",
    unknown="nn, anonymous, anon, unknown",
    totals="total, totals, sum, subtotal, grand total, average, averages, avg, mean, overall, "
    "performance, tpr, aro, score, summary, median, Σ, ∑, draws, losses, ra, rc, rp, "
    "match score, match result, team total",
    unrated="unrated, unrat, unr, ur, u, nr, ung, ungraded, na, none, null, nan, unknown, new, "
    "no rating, not rated",
    titles={
        "GM": "gm, g, igm, grandmaster",
        "IM": "im, m, i, international master, int master",
        "FM": "fm, f, fide master",
        "CM": "cm, c, candidate master",
        "WGM": "wgm, wg, woman grandmaster, woman gm",
        "WIM": "wim, wm, wi, woman international master, woman im",
        "WFM": "wfm, wf, woman fide master, woman fm",
        "WCM": "wcm, wc, woman candidate master, woman cm",
        "other": "nm, lm, wnm, national master, agm, aim, afm, acm, ia, fa, na, io, ft, fst, bot, "
        "none, untitled",
    },
    months="january, february, march, april, may, june, july, august, september, october, "
    "november, december",
    weekdays="monday, tuesday, wednesday, thursday, friday, saturday, sunday",
    ditto="ditto, do, same, idem, id, ^, ↑",
    speeds={
        "standard": "standard, classical, classic, slow, long, long play, standard play, normal",
        "rapid": "rapid, rapidplay, quick, active, rapids, quick chess, action chess, allegro, "
        "speed chess",
        "blitz": "blitz, lightning",
        "other": "bullet, ultrabullet, correspondence, daily, hyperbullet, postal, corr",
    },
    variants={
        "standard": "standard, chess, normal, classical, regular, orthodox",
        "other": "chess960, 960, fischer random, frc, freestyle, crazyhouse, bughouse, atomic, "
        "antichess, horde, king of the hill, three check, racing kings, from position, odds, 9lx, "
        "duck, duck chess, fog of war, hand and brain",
    },
    remarks={
        "forfeit": "forfeits, defaults, walkovers, walk over, on default, default win, default "
        "loss, unplayed, not played, did not play, did not show, didnt show, did not turn up, "
        "didnt turn up, failed to turn up, did not appear, failed to appear, did not arrive, did "
        "not come, never showed, no shows, bye",
        "absence": "absent, absence, no game, not there, wasnt there, didnt play, failed to "
        "show, failed to come, failed to arrive, stayed home, non appearance, non attendance, no "
        "opponent",
        "arrival": "come, came, arrive, arrived, appear, appeared, present, attend, attended, "
        "show up, showed up, shown up, turn up, turned up, make it",
        "withdrawal": "withdrew, withdrawn, withdrawal, pulled out, dropped out, cried off, "
        "excused, unavailable, free point",
        "illness": "ill, sick, illness, unwell",
        "idiom": "absent minded, absent mindedly, ill advised, ill judged, ill timed",
        "not_fide": "not fide, non fide, not fide rated, non fide rated, no fide, ecf only, uscf "
        "only, club only, club rated only",
        "armageddon": "armageddon, time odds",
        "tiebreak": "tiebreak, tiebreaks, tiebreaker, tiebreakers, tb",
        "flag": "time, flag, clock",
        "negation": "not, no, non, without, except, excluding, excluded, never, didnt, wasnt, "
        "hasnt, couldnt",
        "doubt": "nearly, almost, if, maybe, would, could, should, avoided, next, last, previous, "
        "phone, mobile, illegal, cheating",
        "place": "city, river, falls, creek, valley, lake, bay, county, springs, street, road, "
        "sk, sc, fc, cs, tj, wien, vienna, bucharest, bucuresti, pardubice",
        "games": "game, games, chess, match, matches, tournament, championship, championships, "
        "open, cup, league, club, night, evening, section, playoff, results, play, played, only, "
        "a, an, as, by, in, was, is, this, it, just, did, has, were, are, these",
        "all": "all, every",
        "against": "v, vs, versus, against",
    },
    everyday="classic, slow, long, normal, quick, active, lightning, daily, rapids, allegro, "
    "postal, casual, void, default, atomic, horde, odds, duck, from position, training, practice, "
    "online",
    sexes={"f": "f, w, female, woman", "m": "m, male, man"},
    answers={"yes": "yes, y, true, 1, x, rated, fide, ✓, ✔, ☑", "no": "no, n, false, 0"},
)
