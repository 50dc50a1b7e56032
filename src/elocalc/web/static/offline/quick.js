// The plain case's figures from the engine's tables, for the time before the engine is there.

/**
 * A rule as the places where its value changes, each with the value from there on.
 * @typedef {[number, number][]} Steps
 * @typedef {{k: Steps, oddsPerPoint: number}} EloTables
 * @typedef {object} FideTables Expected scores are in hundredths.
 * @property {string} from
 * @property {string | null} until
 * @property {Steps} k
 * @property {Steps} capped
 * @property {Steps} uncapped
 * @property {Steps} rounding
 * @property {number | null} uncappedFrom
 * @property {number | null} unratedGap
 * @property {number} unratedGapAbove
 * @property {number | null} kGamesLimit
 * @property {number} floor
 * @typedef {object} Tables
 * @property {[number, number]} ratings
 * @property {[number, number]} ks
 * @property {number} mostGames
 * @property {Record<string, number>} points
 * @property {string} pending
 * @property {string} system The usual one.
 * @property {Record<string, EloTables | FideTables>} systems
 * @typedef {{system: string, rating: string, k: string, date: string, games: [string, string][]}} Typed
 * @typedef {{rating: number, k: number, games: {opponent: number, points: number}[]}} Period
 * @typedef {{change: number, published: number | null, newRating: number}} Figures
 */

const HUNDREDTHS = 100;
// Fields that only another view or another system uses.
const IDLE = /^((name|colour|federation|title)\d*|applicant|sex|target|part|[\w-]+:\w+)$/;

/**
 * @param {Steps} steps
 * @param {number} place
 */
const lookUp = (steps, place) => steps.findLast(([from]) => from <= place)?.[1] ?? Number.NaN;

/**
 * @param {string} text
 * @param {[number, number]} range
 */
function whole(text, [least, most]) {
  const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  return number >= least && number <= most ? number : Number.NaN;
}

/**
 * @param {FideTables} rules
 * @param {Period} period
 * @returns {Figures | null}
 */
function fide(rules, { rating, k, games }) {
  const unrated = (/** @type {number} */ opponent) =>
    Math.abs(rating - opponent) >= (rules.unratedGap ?? Infinity) &&
    Math.max(rating, opponent) > rules.unratedGapAbove;
  if (games.some(({ opponent }) => unrated(opponent) || opponent < rules.floor)) return null;
  if (k * games.length > (rules.kGamesLimit ?? Infinity)) return null;
  const expected = rating >= (rules.uncappedFrom ?? Infinity) ? rules.uncapped : rules.capped;
  let raw = 0;
  for (const { opponent, points } of games) {
    raw += k * (points * HUNDREDTHS - lookUp(expected, rating - opponent));
  }
  const published = Math.trunc(raw / HUNDREDTHS) + lookUp(rules.rounding, raw % HUNDREDTHS);
  if (Math.min(rating, rating + published) < rules.floor) return null;
  return { change: raw / HUNDREDTHS, published, newRating: rating + published };
}

/**
 * @param {EloTables} rules
 * @param {Period} period
 * @returns {Figures | null}
 */
function elo(rules, { rating, k, games }) {
  let change = 0;
  for (const { opponent, points } of games) {
    change += k * (points - 1 / (1 + rules.oddsPerPoint ** (opponent - rating)));
  }
  // So near a half, this arithmetic and the engine's might round apart.
  if (Math.abs(Math.abs((change * HUNDREDTHS) % 1) - 0.5) < 1e-4) return null;
  return { change, published: null, newRating: rating + change };
}

/**
 * What a link holds, unless it holds anything else that might move the figure.
 * @param {Tables} tables
 * @param {string} query
 * @param {string} today
 * @returns {Typed | null}
 */
function typedIn(tables, query, today) {
  /** @type {Record<string, string>} */
  const fields = {};
  /** @type {Map<number, [string, string]>} */
  const games = new Map();
  for (const [name, value] of new URLSearchParams(query)) {
    const [, side, number] = /^([or])(\d{1,4})$/.exec(name) ?? [];
    if (!value) continue;
    if (side) {
      const game = games.get(Number(number)) ?? ["", tables.pending];
      game[side === "o" ? 0 : 1] = value.trim() || "+";
      games.set(Number(number), game);
    } else if (/^(system|rating|k|date)$/.test(name)) fields[name] = value.trim();
    else if (!IDLE.test(name)) return null;
  }
  const { system = tables.system, rating = "", k = "", date = today } = fields;
  if (date > today || new Date(date).toJSON()?.slice(0, 10) !== date) return null;
  return {
    system,
    rating,
    k,
    date,
    games: [...games.values()].filter(([o, r]) => o || r !== tables.pending),
  };
}

/**
 * The figures for a link's query, or nothing where this is not the plain case.
 * @param {Tables} tables
 * @param {string} query
 * @param {string} today
 */
export function quickFigures(tables, query, today) {
  const typed = typedIn(tables, query, today);
  const rules = typed && Object.hasOwn(tables.systems, typed.system) && tables.systems[typed.system];
  if (!typed || !rules || typed.games.length > tables.mostGames) return null;
  const rating = whole(typed.rating, tables.ratings);
  const k = typed.k ? whole(typed.k, tables.ks) : lookUp(rules.k, rating);
  const rows = typed.games.map(([opponent, result]) => ({
    opponent: whole(opponent, tables.ratings),
    points: Object.hasOwn(tables.points, result) ? tables.points[result] : Number.NaN,
    pending: result === tables.pending,
  }));
  const games = rows.filter((row) => !row.pending);
  const numbers = [rating, k, ...rows.map((row) => row.opponent), ...games.map((row) => row.points)];
  if (!games.length || numbers.some(Number.isNaN)) return null;
  const period = { rating, k, games };
  if ("from" in rules && (typed.date < rules.from || (rules.until && typed.date >= rules.until))) return null;
  const figures = "from" in rules ? fide(rules, period) : elo(rules, period);
  return figures && { ...figures, k, kAssumed: !typed.k };
}

/**
 * The figures after a win, a draw and a loss, where there is only one game.
 * @param {Tables} tables
 * @param {string} query
 * @param {string} today
 */
export function quickOutcomes(tables, query, today) {
  const [game, another] = typedIn(tables, query, today)?.games ?? [];
  if (!game || another) return null;
  const others = [...new URLSearchParams(query)].filter(([name]) => !/^[or]\d+$/.test(name));
  const best = Object.keys(tables.points).sort((one, other) => tables.points[other] - tables.points[one]);
  const outcomes = best.flatMap((result) => {
    const played = new URLSearchParams([...others, ["o1", game[0]], ["r1", result]]);
    return quickFigures(tables, String(played), today) ?? [];
  });
  return outcomes.length === best.length ? outcomes : null;
}
