/** What the table and replay pages add for a learner. */

export {};
