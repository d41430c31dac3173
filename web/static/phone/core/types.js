// The API's JSON, as docs/api.md and docs/odds.md describe it.

/**
 * @typedef {"off" | "cards" | "all"} Assistance
 * @typedef {"none" | "cured" | "eradicated"} CureStatus
 * @typedef {"won" | "outbreaks" | "cubes" | "cards"} Outcome
 * @typedef {{type: string} & Record<string, unknown>} Command
 * @typedef {{city: string, colour: string, cubes: number}} Placement
 * @typedef {{city: string, colour: string}} Count
 * @typedef {Count & {full: boolean}} Tick
 * @typedef {{ticks: Tick[], bar: HTMLElement, tap(city: string): void}} Checking
 * @typedef {Count & {label: string, detail: string, may_be_full: boolean, command: Command}} Suspect
 * @typedef {"epidemic" | "outbreak" | "won" | "lost"} Cue
 * @typedef {{cards: string[], expected: boolean}} CardOffer
 */

/**
 * @typedef {object} City
 * @property {string} name
 * @property {string[]} spellings
 * @property {string} colour
 * @property {string[]} links
 * @property {number | null} latitude
 * @property {number | null} longitude
 */

/**
 * @typedef {{id: string, name: string, edition: number, players: number[], epidemics: number[],
 *   levels: string[]}} BoxChoices
 * @typedef {(BoxChoices | {id: string, faults: string}) & {shipped: boolean}} ShelfEntry
 * @typedef {BoxChoices & Contents} Box
 */

/**
 * @typedef {object} Contents
 * @property {boolean} shipped
 * @property {number} outbreak_limit
 * @property {Record<string, number>} copies
 * @property {Record<string, string>} other_cards
 * @property {Record<string, string>} roles
 * @property {Record<string, string>} colours
 * @property {Record<string, number>} cubes
 * @property {Record<string, City>} cities
 */

/**
 * @typedef {object} Settings
 * @property {string} box
 * @property {number} edition
 * @property {number} outbreak_limit
 * @property {number[]} rate_track
 * @property {number} epidemics
 * @property {string} tracking
 * @property {"dealt" | "real"} infection_deck
 * @property {"dealt" | "real"} player_deck
 * @property {"open" | "private"} hands
 * @property {string[]} shields
 * @property {Assistance} assistance
 * @property {boolean} questions
 */

/**
 * @typedef {object} Habits
 * @property {boolean} questions
 * @property {"card" | "step"} pace
 * @property {boolean} hints
 * @property {"off" | "companion" | "caller"} voice
 * @property {string} caller
 */

/**
 * @typedef {object} Prompt
 * @property {"setup" | "turn" | "infect" | "outbreak" | "supply" | "intensify" | "forecast" | "over" | "take" | "epidemic" | "discard"} type
 * @property {number} [seat]
 * @property {number} [cards]
 * @property {string} [city]
 * @property {string} [colour]
 * @property {boolean} [epidemic]
 * @property {number} [number]
 * @property {number} [of]
 * @property {string[]} [cities]
 */

/**
 * @typedef {object} Instruction
 * @property {"setup" | "card" | "step" | "epidemic" | "outbreak" | "question" | "pause" | "ending" | "shuffle" | "undo"} kind
 * @property {string} heading
 * @property {string} title
 * @property {string | null} city
 * @property {string | null} colour
 * @property {string[]} steps
 * @property {string} caveat
 * @property {boolean} repeated The steps were on show before.
 * @property {string} question
 * @property {string} if_yes
 * @property {string} if_no
 * @property {string} if_full
 * @property {string} marker
 * @property {{city: string, colour: string | null, name: string, does: string, hint: string}[]} listed
 */

/**
 * @typedef {object} Key
 * @property {"go-on" | "play" | "ask" | "pick"} does
 * @property {boolean} whole_step
 * @property {string} label
 * @property {string} detail
 * @property {Command | null} command
 * @property {{title: string, options: {label: string, detail: string, command: Command | null}[]}} [ask]
 */

/**
 * @typedef {object} Showing
 * @property {number} at The pace: how many beats the table has gone on from.
 * @property {number} until The beats from `at` up to this one are on show.
 * @property {boolean} lingers The turn has passed on, but its last card is still on show.
 * @property {boolean} resting No card's instruction is on show.
 * @property {number | null} undo_ends_at
 * @property {string[]} notes
 * @property {string[]} hints
 * @property {boolean} may_have_run_out
 * @property {Instruction[]} instructions
 * @property {Instruction[]} again
 */

/**
 * @typedef {object} Narration
 * @property {{do: string, text: string, city?: string, cubes?: number}[]} beats
 * @property {string | null} question
 * @property {{draw: Key, epidemic: Key, outbreak: Key & {cities: string[], suspects: Suspect[]},
 *   undo: Key, one_card: boolean}} keys
 * @property {string} speech
 * @property {Cue | null} cue
 * @property {Showing} showing
 */

/**
 * @typedef {object} Text
 * @property {Instruction} instruction
 * @property {boolean} repeated The instruction's cubes were announced at an earlier revision.
 * @property {string} echo The no that came with this card, if one did.
 * @property {Instruction | null} between_turns
 * @property {string} counted
 * @property {string} latest
 * @property {string[]} seats
 * @property {string | null} undo
 * @property {string | null} undone
 */

/**
 * @typedef {object} Offers
 * @property {CardOffer | null} draw
 * @property {CardOffer | null} epidemic
 * @property {boolean} no_goes_on
 * @property {boolean} outbreak
 * @property {boolean} skip_turn
 * @property {string[]} events
 * @property {string[]} forecast_cards
 * @property {string[]} cure
 * @property {string[]} eradicate
 * @property {string[]} may_be_left
 */

/**
 * @typedef {object} Card
 * @property {"setup" | "infect" | "epidemic" | "bottom"} kind
 * @property {string} city
 * @property {string | null} colour
 * @property {number} number
 * @property {number} of
 * @property {string[]} outbreaks
 * @property {Placement[]} place
 */

/**
 * @typedef {object} Player
 * @property {string | null} name
 * @property {string | null} role
 * @property {string} [city] This and the rest come with `full` tracking.
 * @property {string[] | null} [hand] Null if it is private.
 * @property {number} [cards]
 * @property {string | null} [stored]
 */

/**
 * A command as /api/legal lists it.
 * @typedef {{type: string, city?: string, card?: string, cards?: string[], colour?: string,
 *   pawn?: number, seat?: number, giver?: number, receiver?: number, relocate?: string}} Play
 */

/**
 * @typedef {object} State
 * @property {number} revision
 * @property {number} game
 * @property {{kind: "start" | "play" | "undo" | "redo" | "resume", source: "panel" | "phone"}} change
 * @property {number} latest
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {Settings} settings
 * @property {Habits} habits
 * @property {number} habit_changes
 * @property {Player[]} players
 * @property {number[]} seats The viewer's, with private hands.
 * @property {string[]} [stations] This and the next four come with `full` tracking.
 * @property {number} [actions_left]
 * @property {string[]} [player_discard]
 * @property {string[]} [player_removed]
 * @property {{seat: number, colour: string, short: number}[]} [near_cures]
 * @property {number} turn
 * @property {number} turns_left
 * @property {number} active
 * @property {number} rate
 * @property {{rate: number, last_turn: number | null} | null} rate_change
 * @property {boolean} campaign
 * @property {number} outbreaks
 * @property {number} epidemics
 * @property {number} epidemic_chance
 * @property {Record<string, CureStatus>} cures
 * @property {Record<string, Record<string, number>>} cubes
 * @property {Record<string, string[]>} confirmed
 * @property {Count[]} may_be_full
 * @property {boolean} checked
 * @property {Record<string, number>} supply
 * @property {Record<string, boolean>} supply_exact
 * @property {{groups: string[][], discard: string[], removed: string[]}} infection
 * @property {{drawn: number, left: number}} player_deck
 * @property {number[]} piles
 * @property {{first: number, last: number} | null} epidemic_window
 * @property {string[]} step
 * @property {Card | null} card
 * @property {Placement[]} place
 * @property {boolean} quiet_night
 * @property {Outcome | null} outcome
 * @property {string | null} lost_to
 * @property {Offers} offers
 * @property {Prompt} prompt
 * @property {"setup" | "turn" | "intensify" | "infect"} phase
 * @property {Narration} narration
 * @property {Text} text
 */

/**
 * @typedef {object} Odds
 * @property {number} revision
 * @property {number[]} epidemics
 * @property {boolean} too_large If so, or with `decks` tracking, what rests on cubes is null.
 * @property {number} outbreak
 * @property {number} expected_outbreaks
 * @property {number[]} outbreaks
 * @property {number} loss
 * @property {{outbreaks: number, cubes: number, cards: number}} losses
 * @property {Record<string, {drawn: number, copies: number, epidemic: number, outbreak: number}>} cities
 * @property {boolean} at_most
 * @property {object | null} range
 * @property {(Count & {chance: number})[]} watch
 * @property {{outbreak: string, loss: string, loss_label: string, supposes: string,
 *   offers_check: boolean, advises: boolean}} shown
 * @property {Record<string, number> | null} [player_cards]
 */

/**
 * @typedef {{city: string | null, colour: string | null, cities: string[],
 *   changes: {label: string, before: string, after: string}[]}} Option
 * @typedef {{options: Option[], assumes_epidemic: boolean}} Tip
 * @typedef {{tips: Record<string, Tip | undefined>, too_large: boolean}} Advice
 */

/**
 * @typedef {object} Outlook
 * @property {number} revision
 * @property {{turn: number, chance: number}[]} epidemic_by
 * @property {Record<string, {drawn: number, drawn_or_epidemic: number}>} cities
 */

/** @typedef {{update(): void}} View */

export {};
