// The club that this browser keeps. Only Python changes it; the scripts ask, and show.
import { Keeper } from "../kit/keeper.js";
import { isObject } from "../kit/reconcile.js";

/** @typedef {{name: string, members: {name: string, id?: string}[], games: object[]}} Club */

/**
 * @param {unknown} records
 * @param {string[]} texts The fields that each must have.
 */
const areRecords = (records, texts) =>
  Array.isArray(records) && records.every((each) => texts.every((name) => typeof each?.[name] === "string"));

/** @type {Keeper<Club>} */
export const keeper = new Keeper({
  format: "elocalc-club",
  version: 1,
  blank: () => ({ name: "", settings: {}, members: [], games: [], files: [] }),
  isSound: (club) =>
    typeof club.name === "string" &&
    isObject(club.settings) &&
    areRecords(club.members, ["uid", "name"]) &&
    areRecords(club.games, ["uid", "date", "white", "black", "result"]) &&
    areRecords(club.files, ["uid", "name"]),
});
