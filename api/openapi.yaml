openapi: 3.0.3
info:
  title: rulesd
  version: "1"
  license: {name: MIT, url: "https://opensource.org/license/mit"}
  description: |
    rulesd referees non-lethal combat for games: mercy strikes, and encounters in which a boss can be spared.
    The game keeps each snapshot and the clock. The server keeps rule versions, which never change, and a ledger in which
    the first result for an id wins.

    **Compatibility.** A route or field that the manual shows changes only where users gain, and CHANGELOG.md then gives the
    upgrade step. Replies may gain fields and enum values, so ignore those that you do not know, and send snapshots back whole.
    Equal requests, with a seed where there are dice, get equal figures in every release, unless a wrong one is corrected.

    **Requests.** This contract gives the clean form. The server also reads what engines really send: any content type, gzip,
    keys in any case, numbers as strings, and null or empty for an optional field. It refuses unknown fields and query parameters.

    **Numbers.** Seconds, hours, hit points, health scale, skill, meters and variables are rounded to 3 decimals when read, and
    fractions to 6. A chance is a fraction from 0 to 1. `x-unit` gives a number's unit. Ids and seeds are strings.
    Keep numbers as doubles: a 32-bit float loses a clock's milliseconds, and may never reach `next_at`.
    Under rules with `clock: turns`, a time whose unit is given as seconds counts turns instead.

    **Defaults.** An optional field's default ends its description, and is also its `x-default`. It is not a `default`,
    from which some generators would make a required field.

    **Limits.** A body is at most 1 MiB, also once its gzip or YAML aliases are expanded. It nests at most 32 deep, and has
    at most 50,000 entries in all its lists and maps. `maxLength` counts bytes of UTF-8. Ids and names have no control
    characters. Lab calls run one at a time, for at most 30 s each, and another waits a second before it gets `busy`.
    A lab call that is too large or runs out of time is 422. Lab calls, odds and advances stop if their caller hangs up.

    **Access.** A server with no key asks for none. Once it has one, or accepts players' tokens, each operation needs a key or token
    that its `security` names.

    **Errors** are a `Problem`. A path that is not listed here gets 404 `unknown_route`, and a method that is not, 405
    `method_not_allowed` with an `Allow` header. Every GET also answers HEAD.

    **Examples.** Every request example succeeds on any server and stores nothing, so it is safe to try. An operation's
    parameter, request and reply examples that share a name are one call, made to a new server. A reply that needs
    stored data, or a mistake, has no request to try: its `x-calls` lists the calls that lead to it.
servers:
  - {url: "http://127.0.0.1:8080", description: The default address.}
tags:
  - {name: Mercy, description: Melee attacks that try to take the target alive.}
  - {name: Pacifist, description: "Encounters in which a boss, or a group of foes, can be spared."}
  - {name: Campaign, description: "The order of a game's fights, and its ending."}
  - {name: Ledger, description: The results that have been recorded.}
  - {name: Rules, description: Rule sets and their versions.}
  - {name: Lab, description: A designer's tools. They store nothing.}
  - {name: Service, description: "Probes, metrics, this contract and the workbench."}

paths:
  /v1/mercy/strike:
    post:
      operationId: strike
      x-writes: "With an id, it writes a record."
      tags: [Mercy]
      summary: Resolve one attack
      description: "A strike with an `id` is recorded. The same id and request then get the same bytes again, and the same id with another request gets 409."
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      parameters:
        - name: Idempotency-Key
          in: header
          description: "Stands for the body's `id`, with or without quotes. If both are sent they must agree."
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/StrikeRequest"}
            examples:
              raider:
                summary: "A sword's handle takes 5 from a leg. With an `id`, the strike would be recorded"
                value:
                  seed: raider
                  attacker: {melee: 10, weapon: longsword}
                  target: {body: human}
                  rolls: [{name: hit, value: 0}, {name: mobility, value: 0}, {name: healthiest, value: 0}, {name: suppress, value: 0.9}]
              collapse:
                summary: Full suppression downs a raider safely
                value:
                  seed: collapse
                  attacker: {melee: 10}
                  target: {body: human, suppression: 0.5}
                  death_on_downed: 1
                  rolls: [{name: hit, value: 0}, {name: mobility, value: 0}, {name: healthiest, value: 0}, {name: suppress, value: 0}]
      responses:
        "200":
          description: "What the attack did, and the next target."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}, Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StrikeReply"}
              examples:
                raider:
                  summary: A sword's handle takes 5 from a leg
                  value:
                    rules: mineuchi@1.1.0
                    seed: raider
                    mercy_applied: true
                    mercy_off_because: ""
                    outcome: hit
                    hit_chance: 0.6
                    tool: handle
                    damage_type: blunt
                    part: left_leg
                    damage: 5
                    preserved: false
                    destroyed: false
                    preserve_chance: 0.7
                    suppression_chance: 0.1
                    suppression_added: 0
                    extra: []
                    warnings: []
                    target:
                      body: human
                      kind: human
                      parts: []
                      health_scale: 1
                      armor: {blunt: 0, sharp: 0}
                      dodge_chance: 0
                      wounds: [{part: left_leg, hp: 25}]
                      pain: 0.0625
                      bleeding: 0
                      suppression: 0
                      decay_hours: 0
                      consciousness: 1
                      moving: 0.907407
                      status: standing
                      cause: ""
                collapse:
                  summary: Full suppression downs a raider safely
                  value:
                    rules: mineuchi@1.1.0
                    seed: collapse
                    mercy_applied: true
                    mercy_off_because: ""
                    outcome: hit
                    hit_chance: 0.6
                    tool: fist
                    damage_type: blunt
                    part: left_leg
                    damage: 5
                    preserved: false
                    destroyed: false
                    preserve_chance: 0.7
                    suppression_chance: 0.1
                    suppression_added: 0.1
                    extra: []
                    warnings: []
                    target:
                      body: human
                      kind: human
                      parts: []
                      health_scale: 1
                      armor: {blunt: 0, sharp: 0}
                      dodge_chance: 0
                      wounds: [{part: left_leg, hp: 25}]
                      pain: 0.0625
                      bleeding: 0
                      suppression: 0.6
                      decay_hours: 0
                      consciousness: 0.1
                      moving: 0.907407
                      status: downed
                      cause: suppression
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: "`id_conflict`: the strike's id was used for another request. `version_exists`: the version is stored with other content. `name_reserved`: the name is a built-in's, or the server plays only its `--shipped-rules`. `rules_differ`: the snapshot was made under other content than this server has under its name."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
              examples:
                reusedId:
                  summary: An id that was used for another request
                  x-calls:
                    - &recordStrike
                      call: POST /v1/mercy/strike
                      body:
                        id: "0b0f6c1e-5d0a-4c57-9a41-7f3e2b8d6a19"
                        seed: raider
                        attacker: {melee: 10, weapon: longsword}
                        target: {body: human}
                        rolls: [{name: hit, value: 0}, {name: mobility, value: 0}, {name: healthiest, value: 0}, {name: suppress, value: 0.9}]
                    - {call: POST /v1/mercy/strike, body: {id: "0b0f6c1e-5d0a-4c57-9a41-7f3e2b8d6a19", attacker: {melee: 10}, target: {body: human}}}
                  value:
                    type: "about:blank"
                    title: Conflict
                    status: 409
                    code: id_conflict
                    detail: "id: \"0b0f6c1e-5d0a-4c57-9a41-7f3e2b8d6a19\" was used for another strike (record str_08c8f2b03721fc51065c79485cf0f946); give each strike its own id, and resend a retry unchanged"
                    errors:
                      - pointer: /id
                        message: "\"0b0f6c1e-5d0a-4c57-9a41-7f3e2b8d6a19\" was used for another strike (record str_08c8f2b03721fc51065c79485cf0f946); give each strike its own id, and resend a retry unchanged"
        "413": {$ref: "#/components/responses/TooLarge"}
        "422":
          description: "`invalid_request`: a field is unknown, missing or out of range, or the call needs too much work. `invalid_rules`: a document or overrides are wrong. `invalid_state`: the snapshot cannot be true. `tests_failed`: a document's own test failed."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
              examples:
                misspeltWeapon:
                  summary: A weapon that the rule set lacks
                  x-calls: [{call: POST /v1/mercy/strike, body: {attacker: {melee: 10, weapon: longsord}, target: {body: human}}}]
                  value:
                    type: "about:blank"
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: "attacker.weapon: unknown weapon \"longsord\"; did you mean \"longsword\"?"
                    errors: [{pointer: /attacker/weapon, message: "unknown weapon \"longsord\"; did you mean \"longsword\"?"}]
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/mercy/round:
    post:
      operationId: round
      x-writes: "With an id, it writes a record."
      tags: [Mercy]
      summary: Resolve many attacks in one call
      description: >-
        The hours pass once for every target. The strikes then land in order, each on what the last one left. One bad entry refuses the whole. With an
        `id` it is one record, and is repeated as a strike is. It is 422 if it would return over 2 MiB of wounds and extra hits, or look at over a
        million parts, so split a round of very large bodies. A body counts once as a target, and again for each blow and each packet of extra damage.
        A refusal names up to 100 bad entries.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      parameters:
        - name: Idempotency-Key
          in: header
          description: "Stands for the body's `id`, with or without quotes. If both are sent they must agree."
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RoundRequest"}
            examples:
              tick:
                summary: A raider is struck while a prisoner rests
                value:
                  seed: tick-9
                  elapsed_hours: 5
                  targets: [{name: raider, target: {body: human}}, {name: prisoner, target: {body: human, suppression: 0.6}}]
                  strikes:
                    - attacker: {melee: 10, weapon: longsword}
                      target_name: raider
                      rolls: [{name: hit, value: 0}, {name: mobility, value: 0}, {name: healthiest, value: 0}, {name: suppress, value: 0.9}]
      responses:
        "200":
          description: "What each attack did, and the next targets."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}, Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RoundReply"}
              examples:
                tick:
                  summary: A raider is struck while a prisoner rests
                  value:
                    rules: mineuchi@1.1.0
                    seed: tick-9
                    strikes:
                      - rules: mineuchi@1.1.0
                        seed: tick-9/1
                        mercy_applied: true
                        mercy_off_because: ""
                        outcome: hit
                        hit_chance: 0.6
                        tool: handle
                        damage_type: blunt
                        part: left_leg
                        damage: 5
                        preserved: false
                        destroyed: false
                        preserve_chance: 0.7
                        suppression_chance: 0.1
                        suppression_added: 0
                        extra: []
                        warnings: []
                    targets:
                      - name: raider
                        target:
                          body: human
                          kind: human
                          parts: []
                          health_scale: 1
                          armor: {blunt: 0, sharp: 0}
                          dodge_chance: 0
                          wounds: [{part: left_leg, hp: 25}]
                          pain: 0.0625
                          bleeding: 0
                          suppression: 0
                          decay_hours: 0
                          consciousness: 1
                          moving: 0.907407
                          status: standing
                          cause: ""
                      - name: prisoner
                        target:
                          body: human
                          kind: human
                          parts: []
                          health_scale: 1
                          armor: {blunt: 0, sharp: 0}
                          dodge_chance: 0
                          wounds: []
                          pain: 0
                          bleeding: 0
                          suppression: 0.4
                          decay_hours: 1
                          consciousness: 0.4
                          moving: 1
                          status: standing
                          cause: ""
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/mercy/odds:
    post:
      operationId: odds
      tags: [Mercy]
      summary: Work out an attack's exact chances
      description: >-
        Takes a strike's request, rolls no dice and records nothing. `id`, `seed`, `rolls`, `explain`, `encounter_events` and `foe` change no figure.
        A call that would need more than about a second is 422, and points to `simulate`. That takes many packets of extra damage on a large body, or
        extra damage on a limb of hundreds of parts.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/StrikeRequest"}
            examples:
              biped:
                summary: The odds against an inline body
                value:
                  attacker: {melee: 10}
                  target:
                    kind: human
                    parts: [{id: torso, max_hp: 40}, {id: arm, parent: torso, max_hp: 20}, {id: leg, parent: torso, max_hp: 30, mobility: limb}]
      responses:
        "200":
          description: The chances.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OddsReply"}
              examples:
                biped:
                  summary: The odds against an inline body
                  value:
                    rules: mineuchi@1.1.0
                    mercy_applied: true
                    mercy_off_because: ""
                    hit_chance: 0.6
                    land_chance: 0.6
                    tool: fist
                    parts: [{part: arm, chance: 0.165}, {part: leg, chance: 0.835}]
                    preserve_chance: 0.7
                    suppression_chance: 0.1
                    destroy_chance: 0
                    kill_chance: 0
                    warnings: []
                    hit_points: [{part: torso, hp: 40, max_hp: 40}, {part: arm, hp: 20, max_hp: 20}, {part: leg, hp: 30, max_hp: 30}]
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/mercy/recover:
    post:
      operationId: recover
      tags: [Mercy]
      summary: Let in-game hours pass
      description: Suppression fades. Healing wounds is the game's job.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RecoverRequest"}
            examples:
              prisoner: {summary: Five hours take two steps off suppression, value: {target: {body: human, suppression: 0.6}, elapsed_hours: 5}}
      responses:
        "200":
          description: The next target.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RecoverReply"}
              examples:
                prisoner:
                  summary: Five hours take two steps off suppression
                  value:
                    rules: mineuchi@1.1.0
                    target:
                      body: human
                      kind: human
                      parts: []
                      health_scale: 1
                      armor: {blunt: 0, sharp: 0}
                      dodge_chance: 0
                      wounds: []
                      pain: 0
                      bleeding: 0
                      suppression: 0.4
                      decay_hours: 1
                      consciousness: 0.4
                      moving: 1
                      status: standing
                      cause: ""
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/pacifist/advance:
    post:
      operationId: advance
      x-writes: "With a playthrough and no dry_run, an ending writes a record."
      tags: [Pacifist]
      summary: Start or advance an encounter
      description: >-
        Call when something happens and at `next_at`, never once a frame. The first ending to reach the ledger is the only one, so the call is safe to
        repeat. A jump of years costs no more than one of seconds, unless drift keeps firing a trigger. A call that does too much is 422, and must be
        split into shorter ones. That takes tens of thousands of firings, thousands of milestones under a large condition (a hundred thousand under a
        small one), or about 30,000 signals of a group.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AdvanceRequest"}
            examples:
              spareKern:
                summary: "Kern is spared. With a `start.playthrough`, the ending would be recorded"
                value:
                  rules: kern
                  start: {players: [tavi]}
                  events: [{at: 0.42, type: action, name: sheathe}, {at: 3.46, type: spare}]
                  now: 3.88
      responses:
        "200":
          description: "The next state, and what happened."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AdvanceReply"}
              examples:
                spareKern:
                  summary: Kern is spared in a draft
                  value:
                    state:
                      rules: kern@1
                      rules_hash: bcd36001ac94a332bdab6b14a4001246
                      mechanics_hash: fcd34ee16ff320ff07e9f1b5df9a96b8
                      playthrough: ""
                      encounter: kern
                      now: 3.88
                      status: spared
                      attempt: 1
                      progress: 1
                      started_at: 0.55
                      disqualifier: ""
                      disqualified_by: ""
                      disqualified_at: -1
                      last_reset: ""
                      players: [{name: tavi, connected: true, down: false, vote: spare, vote_order: 1, buffered_at: -1}]
                      eligible: []
                      deadline: -1
                      claimant: tavi
                      resolution_id: enc_2193f217a7e9257fb54ea61d162ee6c2
                      resolved_at: 3.46
                      boss_health: 100
                      result: spared
                      ending: ""
                      rewards: [open_rune]
                      story_flags: [kern_spared]
                      story_gain: [{flag: kern_spared, count: 1}, {flag: "result:spared", count: 1}]
                      story: []
                      story_from_ledger: false
                      owner: ""
                      payee: ""
                      persisted: false
                      draft: true
                      phase: 1
                      flags: []
                      interrupted: false
                      locked: false
                      shut_again: false
                      assists: {duration_scale: 0, choice_scale: 0, buffer: 0}
                      start_health: 100
                      start_phase: 1
                      clock: 3.88
                      clock_turns: 0
                      start_health_left: 0
                      start_variables: []
                      variables: []
                      drift_carry: []
                      spent_triggers: []
                      timer: -1
                      nodes: []
                      milestones_passed: 0
                      pattern_start: 0
                      seed: ""
                      rolls: 0
                      foes: []
                    transitions:
                      - {at: 0, status: unavailable, cause: start, foe: ""}
                      - {at: 0.55, status: tracking, cause: started, foe: ""}
                      - {at: 2.6, status: condition-complete, cause: condition_met, foe: ""}
                      - {at: 2.82, status: choice-offered, cause: offered, foe: ""}
                      - {at: 3.46, status: choice-committed, cause: agreed, foe: ""}
                      - {at: 3.58, status: resolving, cause: committed, foe: ""}
                      - {at: 3.88, status: spared, cause: settled, foe: ""}
                    signals:
                      - at: 0
                        type: status
                        name: unavailable
                        key: status.unavailable
                        caption: Kern stands guard. Sheathe your weapon to show restraint.
                        sound: ""
                        foe: ""
                      - {at: 0.55, type: status, name: tracking, key: status.tracking, caption: Kern sees your empty hands. Hold back., sound: "", foe: ""}
                      - {at: 0.96, type: boss_attack, name: lane_1, key: attack.lane_1, caption: Kern attacks., sound: "", foe: ""}
                      - {at: 1.22, type: boss_attack_end, name: lane_1, key: attack_end.lane_1, caption: "", sound: "", foe: ""}
                      - at: 1.247
                        type: milestone
                        name: challenge_fades
                        key: milestone.challenge_fades
                        caption: The words PROVE YOUR STRENGTH fade from Kern's chest.
                        sound: ""
                        foe: ""
                      - {at: 1.72, type: boss_attack, name: lane_2, key: attack.lane_2, caption: Kern attacks., sound: "", foe: ""}
                      - at: 1.924
                        type: milestone
                        name: question_forms
                        key: milestone.question_forms
                        caption: "New words rise in the stone: WHY DO YOU WAIT?"
                        sound: ""
                        foe: ""
                      - {at: 1.98, type: boss_attack_end, name: lane_2, key: attack_end.lane_2, caption: "", sound: "", foe: ""}
                      - {at: 2.25, type: boss_attack, name: lane_3, key: attack.lane_3, caption: Kern attacks., sound: "", foe: ""}
                      - {at: 2.5, type: boss_attack_end, name: lane_3, key: attack_end.lane_3, caption: "", sound: "", foe: ""}
                      - {at: 2.6, type: status, name: condition-complete, key: status.condition-complete, caption: Kern's arms sink., sound: "", foe: ""}
                      - at: 2.82
                        type: status
                        name: choice-offered
                        key: status.choice-offered
                        caption: Kern waits for your answer. Spare it now.
                        sound: offer
                        foe: ""
                      - {at: 3.46, type: status, name: choice-committed, key: status.choice-committed, caption: Kern will live., sound: "", foe: ""}
                      - {at: 3.46, type: stop_attacks, name: "", key: stop_attacks, caption: "", sound: "", foe: ""}
                      - {at: 3.46, type: settle_projectiles, name: "", key: settle_projectiles, caption: "", sound: "", foe: ""}
                      - {at: 3.46, type: cancel_callbacks, name: "", key: cancel_callbacks, caption: "", sound: "", foe: ""}
                      - {at: 3.58, type: status, name: resolving, key: status.resolving, caption: Kern stands down., sound: "", foe: ""}
                      - {at: 3.88, type: status, name: spared, key: status.spared, caption: Kern is spared., sound: spared, foe: ""}
                      - {at: 3.88, type: open_exit, name: "", key: open_exit, caption: The way out is open., sound: "", foe: ""}
                    rejected: []
                    cue:
                      caption: Kern is spared.
                      key: status.spared
                      shape: star
                      marker: false
                      hint: The fight is over.
                      hint_parts: [{key: hint.over, values: [], text: The fight is over., words: [], joins: [], frame: "{0}{1}"}]
                      stakes:
                        spared: {rewards: [open_rune], consequence: "Kern gives you the rune for the gate, and keeps its watch there."}
                        defeated: {rewards: [kern_core], consequence: "Kern's core is yours, and the gate is left unguarded."}
                      progress_per_second: 0
                      endings: []
                      foes: []
                    next_at: -1
                    upcoming: []
                    record: none
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404":
          description: "`unknown_rules`: no such rule set or version. `unknown_record`: no such record. `unknown_route`: no such path."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
              examples:
                misspeltBoss:
                  summary: A rule set that does not exist
                  x-calls: [{call: POST /v1/pacifist/advance, body: {rules: kernn}}]
                  value:
                    type: "about:blank"
                    title: Not Found
                    status: 404
                    code: unknown_rules
                    detail: "rules: unknown rule set \"kernn\"; did you mean \"kern\"?"
                    errors: [{pointer: /rules, message: "unknown rule set \"kernn\"; did you mean \"kern\"?"}]
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/pacifist/audit:
    post:
      operationId: audit
      tags: [Pacifist]
      summary: Say what a loadout does to the route
      description: >-
        Ask before the player enters the fight. The audit does not know when an item fires, so it misses one that takes a step of a sequence out of
        order, or moves a meter or a variable the wrong way. Nor does it know the phase or the story, so a `viable` player may still have a past that
        rules out sparing.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AuditRequest"}
            examples:
              summoner: {summary: A summon that cannot be dismissed, value: {rules: kern, loadout: [{name: Spirit wolf, source: summon}]}}
      responses:
        "200":
          description: The findings.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AuditReport"}
              examples:
                summoner:
                  summary: A summon that cannot be dismissed
                  value:
                    rules: kern@1
                    viable: false
                    findings:
                      - name: Spirit wolf
                        source: summon
                        action: ""
                        can_disable: false
                        effect: reset
                        foes: []
                        blocks: true
                        message: "The source summon resets progress, and the player cannot turn it off."
                        remedies:
                          - {code: class_neutral, message: Set damage.summon to neutral.}
                          - {code: lend_replacement, message: Lend the player something in place of Spirit wolf for this fight.}
                          - {code: warn_before_entry, message: Tell the player before entry that Spirit wolf rules out sparing.}
                    missing_flags: []
                    violence_locks: true
                    lock_survives_retry: false
                    locked_by: []
                    locked_once_met_by: [swing, attack, counter, dot, mercy_strike, projectile, summon]
                    locked_on_entry: false
                    rewards: {differ: true, only_spared: [open_rune], only_defeated: [kern_core], both: [], endings: []}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/pacifist/describe:
    post:
      operationId: describe
      tags: [Pacifist]
      summary: List what a route asks of the players
      description: "For editors and test tools, which then need not know each kind of node in a condition."
      security: [{playKey: []}, {authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DescribeRequest"}
            examples:
              kern: {summary: A route that begins with one action, value: {rules: kern}}
      responses:
        "200":
          description: What the route names.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RouteDescription"}
              examples:
                kern: {summary: A route that begins with one action, value: {rules: kern@1, clock: seconds, actions: [sheathe], protected_actors: [], sources: [], flags: [], variables: [], actors: [], says: [], endings: [], foes: []}}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/campaign/progress:
    post:
      operationId: progress
      tags: [Campaign]
      summary: Say where a game stands
      description: >-
        Gives the fights that are open, or else the game's ending. It records nothing. A fight counts once its ending is in the `endings` that are
        sent, or on the ledger. So a saved game follows the campaign's current version.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ProgressRequest"}
            examples:
              fledFromKern:
                summary: A boss who was fled comes back
                value:
                  document: &road |
                    name: example-road
                    campaign:
                      fights: [{name: kern, repeat: until_resolved}]
                      endings:
                        - {name: peace, when: {story: {flag: kern_spared}}, caption: The gate stands open.}
                        - {name: ruin}
                  endings: [{encounter: kern, result: escaped}]
              peace:
                summary: The game is over
                value:
                  document: *road
                  story: [{flag: kern_spared, count: 1}]
                  endings: [{encounter: kern, result: spared}]
      responses:
        "200":
          description: Where it stands.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProgressReply"}
              examples:
                fledFromKern:
                  summary: A boss who was fled comes back
                  value: {rules: example-road@draft, open: [{name: kern, rules: kern, encounter: "kern#2"}], over: false, ending: "", caption: ""}
                peace:
                  summary: The game is over
                  value: {rules: example-road@draft, open: [], over: true, ending: peace, caption: The gate stands open.}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/resolutions:
    get:
      operationId: listResolutions
      tags: [Ledger]
      summary: List records
      description: Newest first. Send the same filter with each page's cursor.
      security: [{authorKey: []}]
      parameters:
        - name: rules
          in: query
          description: "The version that made the records, or a name for all its versions."
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$"}
        - {name: kind, in: query, description: Only records of this kind., schema: {$ref: "#/components/schemas/RecordKind"}}
        - name: result
          in: query
          description: Only records with this result.
          schema: {$ref: "#/components/schemas/RecordResult"}
          examples:
            noDeaths: {value: dead}
        - {name: since, in: query, description: "An RFC 3339 time or a date, inclusive.", schema: {type: string}}
        - {name: until, in: query, description: "An RFC 3339 time or a date, exclusive.", schema: {type: string}}
        - {name: playthrough, in: query, description: Only records of this playthrough., schema: {type: string, minLength: 1, maxLength: 200}}
        - {name: owner, in: query, description: Only records of this owner., schema: {type: string, minLength: 1, maxLength: 200}}
        - {name: id, in: query, description: "Only the strike or round that was sent with this id. One that named a playthrough is found only with that `playthrough`.", schema: {type: string, minLength: 1, maxLength: 200}}
        - {name: cursor, in: query, description: "The last page's `next_cursor`.", schema: {type: string}}
        - {name: limit, in: query, description: The most records in a page., schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
      responses:
        "200":
          description: One page.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResolutionPage"}
              examples:
                noDeaths: {summary: No recorded strike has killed, value: {resolutions: [], next_cursor: ""}}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/resolutions/{id}:
    get:
      operationId: getResolution
      tags: [Ledger]
      summary: Fetch one record
      description: A record holds the deciding request and its reply.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      parameters:
        - name: id
          in: path
          required: true
          description: "The `resolution_id` of a recorded strike or ending."
          schema: {type: string}
      responses:
        "200":
          description: The record.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Resolution"}
              examples:
                raiderRecord:
                  summary: A recorded strike
                  x-calls: [*recordStrike, {call: GET /v1/resolutions/str_08c8f2b03721fc51065c79485cf0f946}]
                  value:
                    resolution_id: str_08c8f2b03721fc51065c79485cf0f946
                    kind: strike
                    rules: mineuchi@1.1.0
                    result: standing
                    recorded_at: "2030-01-31T18:00:00Z"
                    request:
                      id: "0b0f6c1e-5d0a-4c57-9a41-7f3e2b8d6a19"
                      seed: raider
                      rolls: [{name: hit, value: 0}, {name: mobility, value: 0}, {name: healthiest, value: 0}, {name: suppress, value: 0.9}]
                      attacker: {melee: 10, weapon: longsword}
                      target:
                        body: human
                        kind: ""
                        parts: []
                        health_scale: 0
                        armor: {blunt: 0, sharp: 0}
                        dodge_chance: 0
                        wounds: []
                        bleeding: 0
                        suppression: 0
                        decay_hours: 0
                        consciousness: 0
                        moving: 0
                        status: ""
                        cause: ""
                    reply:
                      rules: mineuchi@1.1.0
                      resolution_id: str_08c8f2b03721fc51065c79485cf0f946
                      seed: raider
                      mercy_applied: true
                      mercy_off_because: ""
                      outcome: hit
                      hit_chance: 0.6
                      tool: handle
                      damage_type: blunt
                      part: left_leg
                      damage: 5
                      preserved: false
                      destroyed: false
                      preserve_chance: 0.7
                      suppression_chance: 0.1
                      suppression_added: 0
                      extra: []
                      warnings: []
                      target:
                        body: human
                        kind: human
                        parts: []
                        health_scale: 1
                        armor: {blunt: 0, sharp: 0}
                        dodge_chance: 0
                        wounds: [{part: left_leg, hp: 25}]
                        pain: 0.0625
                        bleeding: 0
                        suppression: 0
                        decay_hours: 0
                        consciousness: 1
                        moving: 0.907407
                        status: standing
                        cause: ""
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/playthroughs/{id}:
    get:
      operationId: getPlaythrough
      tags: [Ledger]
      summary: Fetch a saved game's endings
      description: >-
        For later scenes and endings. A playthrough with no record is empty, not missing. With neither `limit` nor `cursor` the
        reply has every ending, and is sent in chunks if it passes 1 MiB. With either, it is a page, which ends early at about 1 MiB.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      parameters:
        - name: id
          in: path
          required: true
          description: "The `playthrough` that its encounters started with."
          schema: {type: string, minLength: 1, maxLength: 200}
          examples:
            newGame: {value: example-new-game}
        - {name: cursor, in: query, description: "The last page's `next_cursor`.", schema: {type: string}}
        - {name: limit, in: query, description: "The most endings in a page. With only a `cursor`, it is 50.", schema: {type: integer, minimum: 1, maximum: 1000}}
      responses:
        "200":
          description: Its records and story flags.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Playthrough"}
              examples:
                newGame: {summary: A game in which nothing has ended, value: {resolutions: [], story_flags: [], next_cursor: ""}}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: erasePlaythrough
      x-writes: "It erases the playthrough's records for good."
      tags: [Ledger]
      summary: Erase a playthrough
      description: "Erases its endings and its strikes. The id is then as new, so a finished snapshot that is sent again is recorded again. After an error, call again to erase the rest."
      security: [{authorKey: []}]
      parameters:
        - name: id
          in: path
          required: true
          description: "The `playthrough` that its encounters started with."
          schema: {type: string, minLength: 1, maxLength: 200}
          examples:
            nothingToErase: {value: example-new-game}
      responses:
        "200":
          description: How many records went.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Erasure"}
              examples:
                nothingToErase: {summary: A playthrough with no record, value: {erased: 0}}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/playthroughs/{id}/story:
    get:
      operationId: getStory
      tags: [Ledger]
      summary: Fetch a saved game's story
      description: >-
        The sum of its endings' gains, and each ending without its bodies. A playthrough with no record has an empty story.
        The reply is sent in chunks if it passes 1 MiB. A browser cannot put an id that is just `.` or `..` in a path.
      security: [{playKey: []}, {authorKey: []}, {playerToken: []}]
      parameters:
        - name: id
          in: path
          required: true
          description: "The `playthrough` that its encounters started with."
          schema: {type: string, minLength: 1, maxLength: 200}
          examples:
            emptyStory: {value: example-new-game}
      responses:
        "200":
          description: Its story.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlaythroughStory"}
              examples:
                emptyStory: {summary: A game in which nothing has ended, value: {story: [], endings: []}}
                kernSpared:
                  summary: Kern was spared
                  x-calls:
                    - call: POST /v1/pacifist/advance
                      body: {rules: kern, start: {playthrough: example-story, payee: example-save}, events: [{at: 0.42, type: action, name: sheathe}, {at: 3.46, type: spare}]}
                    - call: GET /v1/playthroughs/example-story/story
                  value:
                    story: [{flag: kern_spared, count: 1}, {flag: "result:spared", count: 1}]
                    endings:
                      - encounter: kern
                        rules: kern@1
                        result: spared
                        ending: ""
                        resolution_id: enc_32a517446907541abf298074a82cd861
                        payee: example-save
                        story_gain: [{flag: kern_spared, count: 1}, {flag: "result:spared", count: 1}]
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/owners/{owner}:
    delete:
      operationId: eraseOwner
      x-writes: "It erases the owner's records for good."
      tags: [Ledger]
      summary: Erase a player's records
      description: "Erases every ending and strike of an owner, in every playthrough. After an error, call again to erase the rest."
      security: [{authorKey: []}]
      parameters:
        - name: owner
          in: path
          required: true
          description: "The `owner` that its encounters and strikes were given."
          schema: {type: string, minLength: 1, maxLength: 200}
          examples:
            unknownOwner: {value: example-account}
      responses:
        "200":
          description: How many records went.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Erasure"}
              examples:
                unknownOwner: {summary: An owner with no record, value: {erased: 0}}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/stats:
    get:
      operationId: getStats
      tags: [Ledger]
      summary: Count outcomes by rule version
      description: Counts the records that the filter chooses.
      security: [{authorKey: []}]
      parameters:
        - name: rules
          in: query
          description: "The version that made the records, or a name for all its versions."
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$"}
        - name: kind
          in: query
          description: Only records of this kind.
          schema: {$ref: "#/components/schemas/RecordKind"}
          examples:
            noEndings: {value: encounter}
        - {name: result, in: query, description: Only records with this result., schema: {$ref: "#/components/schemas/RecordResult"}}
        - {name: since, in: query, description: "An RFC 3339 time or a date, inclusive.", schema: {type: string}}
        - {name: until, in: query, description: "An RFC 3339 time or a date, exclusive.", schema: {type: string}}
        - {name: playthrough, in: query, description: Only records of this playthrough., schema: {type: string, minLength: 1, maxLength: 200}}
        - {name: owner, in: query, description: Only records of this owner., schema: {type: string, minLength: 1, maxLength: 200}}
        - {name: id, in: query, description: "Only the strike or round that was sent with this id. One that named a playthrough is found only with that `playthrough`.", schema: {type: string, minLength: 1, maxLength: 200}}
      responses:
        "200":
          description: The counts.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Stats"}
              examples:
                noEndings: {summary: No encounter has ended, value: {versions: []}}
                oneSpare:
                  summary: One spare under kern@1
                  x-calls:
                    - call: POST /v1/pacifist/advance
                      body: {rules: kern, start: {playthrough: example-spare}, events: [{at: 0.42, type: action, name: sheathe}, {at: 3.46, type: spare}]}
                    - call: GET /v1/stats
                  value: {versions: [{rules: kern@1, kind: encounter, records: 1, results: [{result: spared, records: 1}]}]}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/stats/steps:
    get:
      operationId: getSteps
      tags: [Ledger]
      summary: Count the steps of real play
      description: >-
        How often the `transitions` of advances entered each status, whether or not their fights ended. It leaves out drafts, dry runs, calls that were
        overruled, and calls that reach a recorded ending again. Any other call that is sent twice counts twice. What another server has played may take two seconds to show.
      security: [{authorKey: []}]
      parameters:
        - name: rules
          in: query
          required: true
          description: "A pacifist set's name for all its versions, or one version."
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$"}
          examples:
            unplayed: {value: fajar}
      responses:
        "200":
          description: The counts.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Steps"}
              examples:
                unplayed: {summary: Nobody has met Fajar, value: {rules: fajar, steps: [], versions: []}}
                oneReset:
                  summary: One player attacked Kern, and left
                  x-calls:
                    - call: POST /v1/pacifist/advance
                      body: {rules: kern, start: {playthrough: example-steps}, events: [{at: 0.42, type: action, name: sheathe}, {at: 1, type: damage, amount: 1}]}
                    - call: GET /v1/stats/steps?rules=kern
                  value:
                    rules: kern
                    steps: [{status: unavailable, cause: start, count: 1}, {status: tracking, cause: started, count: 1}, {status: reset, cause: attack, count: 1}]
                    versions:
                      - version: "1"
                        steps: [{status: unavailable, cause: start, count: 1}, {status: tracking, cause: started, count: 1}, {status: reset, cause: attack, count: 1}]
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rules:
    get:
      operationId: listRules
      tags: [Rules]
      summary: List the rule sets
      description: "Each name, with its system and current version."
      security: [{playKey: []}, {authorKey: []}]
      responses:
        "200":
          description: The names.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleSetList"}
              examples:
                builtins:
                  summary: A new server has the built-in sets
                  value:
                    rules:
                      - {name: baby-plum, system: pacifist, current: "1", builtin: true}
                      - {name: capture, system: pacifist, current: "2", builtin: true}
                      - {name: fajar, system: pacifist, current: "1", builtin: true}
                      - {name: kern, system: pacifist, current: "1", builtin: true}
                      - {name: mineuchi, system: mercy, current: "1.1.0", builtin: true}
                      - {name: rimworld, system: mercy, current: "2", builtin: true}
                      - {name: toriel, system: pacifist, current: "1", builtin: true}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    post:
      operationId: publishRules
      x-writes: "Without dry_run, it stores a version that can never be changed or removed."
      tags: [Rules]
      summary: Publish a version
      description: "Checks a document in YAML or JSON, runs its tests, and stores it whole. A name's first version becomes current."
      security: [{authorKey: []}]
      parameters:
        - name: dry_run
          in: query
          description: "Checks and tests, and stores nothing."
          schema: {type: boolean, default: false}
          examples:
            statue: {value: true}
        - {name: current, in: query, description: Makes the version current., schema: {type: boolean, default: false}}
        - {name: skip_tests, in: query, description: "In a dry run, does not run the tests.", schema: {type: boolean, default: false}}
        - name: against
          in: query
          description: "In a dry run, the version to list changes from. Left out, the name's current one, or else what the document extends."
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$"}
        - {name: expect_rules, in: query, description: "A dry run's `rules`. If the document would now be another version, it is 409 `version_exists`.", schema: {type: string}}
        - {name: expect_hash, in: query, description: "A dry run's `hash`. If the document would now have other parameters, it is 409 `rules_differ`.", schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RuleSource"}
            examples:
              statue:
                summary: "A small pacifist set with a test, in a dry run"
                value:
                  name: example-statue
                  pacifist:
                    boss: {name: The Statue, health: 50}
                    condition: {restraint: {seconds: 3}}
                    outcomes: {spared: {rewards: [blessing]}, defeated: {}}
                  tests: &statueTests
                    - {name: waiting opens the offer, request: {now: 3}, expect: {state: {status: choice-offered}}}
          application/yaml: {schema: {$ref: "#/components/schemas/RuleSource"}}
      responses:
        "200":
          description: "A dry run passed, or the version was already stored with this content."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Publication"}
              examples:
                statue:
                  summary: "A dry run, with every default filled in"
                  value:
                    rules: example-statue@1
                    hash: a329a0c1609e4840856cbc4ccff409ec
                    current: true
                    created: false
                    tests_passed: 1
                    notes: []
                    document:
                      name: example-statue
                      version: "1"
                      pacifist:
                        boss: {name: The Statue, health: 50}
                        requires: {flags: [], phase: 0}
                        start: {action: "", delay: 0}
                        condition: {restraint: {seconds: 3}}
                        actions: {}
                        damage:
                          attack: reset
                          aura: neutral
                          auto_attack: neutral
                          companion: neutral
                          counter: reset
                          dot: reset
                          hazard: neutral
                          mercy_strike: reset
                          projectile: reset
                          reflect: neutral
                          summon: reset
                          thorns: neutral
                        in_flight: neutral
                        restart_after: 0
                        after_complete: reset
                        choice: {mode: prompt, delay: 0, window: 0, on_expiry: reset, buffer: 0, agreement: first, tie: spare}
                        resolve: {commit_seconds: 0, settle_seconds: 0}
                        retry: {attempts: 0, keep_lock: false}
                        pattern: {every: 0, attacks: []}
                        milestones: []
                        captions: {}
                        outcomes:
                          spared: {rewards: [blessing], story_flags: [], consequence: ""}
                          defeated: {rewards: [], story_flags: [], consequence: ""}
                      tests: *statueTests
        "201":
          description: The version was stored.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Publication"}
              examples:
                gentle:
                  summary: "A lower cap on damage, with a test"
                  x-calls:
                    - &publishGentle
                      call: POST /v1/rules
                      body:
                        name: gentle
                        extends: mineuchi@1.1.0
                        mercy: {kinds: {human: {damage_cap: 3}}}
                        tests:
                          - name: a fist takes 3
                            request: {attacker: {melee: 10}, target: {body: human}, rolls: [{name: hit, value: 0}]}
                            expect: {damage: 3}
                  value: {rules: gentle@1, hash: "90ddedf292d3adf705ab6bdf78ea1361", current: true, created: true, tests_passed: 1, notes: []}
                gentler:
                  summary: "A second version, made current"
                  x-calls:
                    - *publishGentle
                    - &publishGentler
                      call: POST /v1/rules?current=true
                      body: {name: gentle, extends: mineuchi@1.1.0, mercy: {kinds: {human: {damage_cap: 2}}}}
                  value: {rules: gentle@2, hash: "91d96dc29350cdbca2a18f8f77b18a49", current: true, created: true, tests_passed: 0, notes: []}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rules/{name}:
    get:
      operationId: listVersions
      tags: [Rules]
      summary: List a rule set's versions
      description: "Oldest first, each with its hash."
      security: [{playKey: []}, {authorKey: []}]
      parameters:
        - name: name
          in: path
          required: true
          description: The rule set's name.
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$"}
          examples:
            mineuchiVersions: {value: mineuchi}
      responses:
        "200":
          description: The versions.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleSetVersions"}
              examples:
                mineuchiVersions:
                  summary: A built-in set
                  value:
                    name: mineuchi
                    system: mercy
                    current: "1.1.0"
                    builtin: true
                    versions:
                      - {version: "1.0.0", hash: "243b277be08eb8f97ba730b63eb060da", current: false}
                      - {version: "1.0.2", hash: "7c10cfaa5c9411bf35b3dda3af92b340", current: false}
                      - {version: "1.1.0", hash: "5ffe58376d99b0e251dd88ec86357919", current: true}
                gentleVersions:
                  summary: Two published versions
                  x-calls: [*publishGentle, *publishGentler, {call: GET /v1/rules/gentle}]
                  value:
                    name: gentle
                    system: mercy
                    current: "2"
                    builtin: false
                    versions:
                      - {version: "1", hash: "90ddedf292d3adf705ab6bdf78ea1361", current: false, published_at: "2030-01-31T18:00:00Z"}
                      - {version: "2", hash: "91d96dc29350cdbca2a18f8f77b18a49", current: true, published_at: "2030-01-31T18:00:00Z"}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rules/{name}/{version}:
    get:
      operationId: getRules
      tags: [Rules]
      summary: Fetch one whole version
      description: "The reply is itself a document: change its `version`, edit it and publish it. It is YAML for `Accept: application/yaml`."
      security: [{playKey: []}, {authorKey: []}]
      parameters:
        - name: name
          in: path
          required: true
          description: The rule set's name.
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$"}
          examples:
            wholeCapture: {value: capture}
        - name: version
          in: path
          required: true
          description: "A version, or `current`."
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$"}
          examples:
            wholeCapture: {value: "1"}
      responses:
        "200":
          description: The version.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}, Rules-Hash: {$ref: "#/components/headers/RulesHash"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleDocument"}
              examples:
                wholeCapture:
                  summary: "A built-in set, with every default filled in"
                  value:
                    name: capture
                    version: "1"
                    description: "Down the target with mercy strikes, then take it prisoner."
                    pacifist:
                      boss: {name: The raider, health: 100}
                      requires: {flags: [], phase: 0}
                      start: {action: "", delay: 0}
                      condition: {count: {action: subdued, times: 1, once_per: ""}}
                      actions: {block: neutral, dodge: neutral, move: neutral, parry: neutral}
                      damage:
                        attack: reset
                        aura: neutral
                        auto_attack: neutral
                        companion: neutral
                        counter: reset
                        dot: reset
                        hazard: neutral
                        mercy_strike: neutral
                        projectile: reset
                        reflect: neutral
                        summon: reset
                        thorns: neutral
                      in_flight: neutral
                      restart_after: 0
                      after_complete: reset
                      choice: {mode: prompt, delay: 0, window: 0, on_expiry: reset, buffer: 0, agreement: first, tie: spare}
                      resolve: {commit_seconds: 0, settle_seconds: 0}
                      retry: {attempts: 0, keep_lock: false}
                      pattern: {every: 0, attacks: []}
                      milestones: []
                      captions:
                        tracking: Down the raider with mercy strikes.
                        reset: That blow was meant to kill.
                        choice_offered: The raider is down and alive. You can take a prisoner.
                        spared: The raider is your prisoner.
                      outcomes:
                        spared: {rewards: [prisoner], story_flags: [raider_captured], consequence: "You gain a prisoner, who must be fed and tended."}
                        defeated: {rewards: [raider_gear], story_flags: [raider_killed], consequence: The raider dies and leaves their gear.}
                    tests:
                      - name: mercy strikes keep the route open
                        request: {events: [{type: damage, source: mercy_strike, amount: 5}, {type: action, name: subdued}, {type: spare}]}
                        expect: {state: {status: spared, boss_health: 95, rewards: [prisoner]}}
                      - name: an ordinary blow takes the offer back
                        request: {events: [{type: action, name: subdued}, {type: damage, amount: 5}]}
                        expect: {state: {status: tracking, progress: 0}}
            application/yaml: {schema: {$ref: "#/components/schemas/RuleDocument"}}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rules/{name}/current:
    put:
      operationId: promoteRules
      x-writes: "It changes the version that games get, at once."
      tags: [Rules]
      summary: Promote or roll back
      description: Open encounters keep the version that they began on. A built-in's current version is fixed.
      security: [{authorKey: []}]
      parameters:
        - name: name
          in: path
          required: true
          description: The name of a rule set that you have published.
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$"}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PromoteRequest"}
            examples:
              rollBack: {summary: Back to the first version, value: {version: "1"}}
      responses:
        "200":
          description: The new current version.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Promotion"}
              examples:
                rollBack:
                  summary: Back to the first version
                  x-calls: [*publishGentle, *publishGentler, {call: PUT /v1/rules/gentle/current, body: {version: "1"}}]
                  value: {rules: gentle@1, hash: "90ddedf292d3adf705ab6bdf78ea1361", current: true}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/diff:
    get:
      operationId: diffRules
      tags: [Rules]
      summary: Compare two versions
      description: Both must be of one system.
      security: [{authorKey: []}]
      parameters:
        - name: from
          in: query
          required: true
          description: The old version.
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$"}
          examples:
            calledShots: {value: mineuchi@1.0.2}
        - name: to
          in: query
          required: true
          description: The new version.
          schema: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$"}
          examples:
            calledShots: {value: mineuchi@1.1.0}
      responses:
        "200":
          description: The changed parameters.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Diff"}
              examples:
                calledShots:
                  summary: What 1.1.0 changed
                  value: {from: mineuchi@1.0.2, to: mineuchi@1.1.0, changes: [{parameter: accuracy.ignores_aim, from: false, to: true}]}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/mercy/simulate:
    post:
      operationId: simulate
      tags: [Lab]
      summary: Play a fight many times
      description: "The figures depend on the seed alone, not on the number of cores. The target does not strike back unless there is a `defender`."
      security: [{authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SimulateRequest"}
            examples:
              master:
                summary: A master against a raider
                value: {attacker: {melee: 20, weapon: longsword}, target: {body: human}, fights: 100, max_strikes: 5, seed: master}
      responses:
        "200":
          description: How the fights ended.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Simulation"}
              examples:
                master:
                  summary: A master against a raider
                  value:
                    rules: mineuchi@1.1.0
                    seed: master
                    fights: 100
                    max_strikes: 5
                    downed: {mean: 0.33, low: 0.245631, high: 0.426947}
                    dead: {mean: 0, low: 0, high: 0.036993}
                    maimed: {mean: 0, low: 0, high: 0.036993}
                    unfinished: {mean: 0.67, low: 0.573053, high: 0.754369}
                    strikes: {mean: 4.68, low: 4.539327, high: 4.820673}
                    causes:
                      - {status: standing, cause: "", fights: 67, share: {mean: 0.67, low: 0.573053, high: 0.754369}}
                      - {status: downed, cause: suppression, fights: 33, share: {mean: 0.33, low: 0.245631, high: 0.426947}}
                    histogram: [{strikes: 2, fights: 1}, {strikes: 3, fights: 11}, {strikes: 4, fights: 7}, {strikes: 5, fights: 81}]
                    examples:
                      - {status: downed, cause: suppression, maimed: false, strikes: 4, seed: master/1}
                      - {status: standing, cause: "", maimed: false, strikes: 5, seed: master/2}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/mercy/compare:
    post:
      operationId: compare
      tags: [Lab]
      summary: Play the same fights under two rule sets
      description: >-
        Both sides get the same luck, so equal rules differ by exactly 0. A sweep applies to both sides. A difference of 0 with an interval of no
        width means that no fight of this run differed, though a rarer one still may.
      security: [{authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CompareRequest"}
            examples:
              earlierCollapse:
                summary: What a lower threshold does in three strikes
                value:
                  overrides: {suppression: {down_at: 0.5}}
                  attacker: {melee: 20}
                  target: {body: human}
                  fights: 100
                  max_strikes: 3
                  seed: master
      responses:
        "200":
          description: "Both results, and their difference."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Comparison"}
              examples:
                earlierCollapse:
                  summary: What a lower threshold does in three strikes
                  value:
                    rules: mineuchi@1.1.0
                    against: mineuchi@1.1.0
                    seed: master
                    fights: 100
                    max_strikes: 3
                    changes: [{parameter: suppression.down_at, from: 0.6, to: 0.5}]
                    result:
                      downed: {mean: 0.22, low: 0.150013, high: 0.310704}
                      dead: {mean: 0, low: 0, high: 0.036993}
                      maimed: {mean: 0, low: 0, high: 0.036993}
                      unfinished: {mean: 0.78, low: 0.689296, high: 0.849987}
                      strikes: {mean: 2.89, low: 2.815945, high: 2.964055}
                      causes:
                        - {status: standing, cause: "", fights: 78, share: {mean: 0.78, low: 0.689296, high: 0.849987}}
                        - {status: downed, cause: suppression, fights: 22, share: {mean: 0.22, low: 0.150013, high: 0.310704}}
                      histogram: [{strikes: 1, fights: 2}, {strikes: 2, fights: 7}, {strikes: 3, fights: 91}]
                      examples:
                        - {status: downed, cause: suppression, maimed: false, strikes: 1, seed: master/4}
                        - {status: standing, cause: "", maimed: false, strikes: 3, seed: master/1}
                    against_result:
                      downed: {mean: 0.12, low: 0.069994, high: 0.198121}
                      dead: {mean: 0, low: 0, high: 0.036993}
                      maimed: {mean: 0, low: 0, high: 0.036993}
                      unfinished: {mean: 0.88, low: 0.801879, high: 0.930006}
                      strikes: {mean: 2.99, low: 2.970158, high: 3}
                      causes:
                        - {status: standing, cause: "", fights: 88, share: {mean: 0.88, low: 0.801879, high: 0.930006}}
                        - {status: downed, cause: suppression, fights: 12, share: {mean: 0.12, low: 0.069994, high: 0.198121}}
                      histogram: [{strikes: 2, fights: 1}, {strikes: 3, fights: 99}]
                      examples:
                        - {status: downed, cause: suppression, maimed: false, strikes: 3, seed: master/4}
                        - {status: standing, cause: "", maimed: false, strikes: 3, seed: master/1}
                    difference:
                      downed: {mean: 0.1, low: 0.040174, high: 0.159826}
                      dead: {mean: 0, low: 0, high: 0}
                      maimed: {mean: 0, low: 0, high: 0}
                      unfinished: {mean: -0.1, low: -0.159826, high: -0.040174}
                      strikes: {mean: -0.1, low: -0.171902, high: -0.028098}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/mercy/rank:
    post:
      operationId: rank
      tags: [Lab]
      summary: Rank a set's bodies and weapons by how often mercy kills or maims
      description: "Each row's figures are those that `simulate` gives for it with the same seed. Nobody strikes back, and every row has the same dice."
      security: [{authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RankRequest"}
            examples:
              slime:
                summary: A body with nothing safe to strike
                value:
                  document: "{name: slimes, mercy: {bodies: {slime: {kind: animal, parts: [{id: blob, max_hp: 1}]}}}}"
                  attacker: {melee: 0, hit_chance: 1, weapon: club}
                  overrides: {accuracy: {penalty: 0}, preserve: {base: 0}}
                  fights: 100
                  seed: demo
      responses:
        "200":
          description: "The bodies and weapons, the most deaths first."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Ranking"}
              examples:
                slime:
                  summary: A body with nothing safe to strike
                  value:
                    rules: slimes@1
                    seed: demo
                    fights: 100
                    max_strikes: 1000
                    attacker: {melee: 0, weapon: club, hit_chance: 1}
                    bodies:
                      - body: slime
                        kind: animal
                        killed: {mean: 1, low: 0.963007, high: 1}
                        maimed: {mean: 1, low: 0.963007, high: 1}
                        downed: {mean: 0, low: 0, high: 0.036993}
                        dead: {mean: 1, low: 0.963007, high: 1}
                        unfinished: {mean: 0, low: 0, high: 0.036993}
                        strikes: {mean: 1, low: 1, high: 1}
                        no_safe_mobility: true
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/pacifist/simulate:
    post:
      operationId: simulateEncounter
      tags: [Lab]
      summary: Have a simulated player try an encounter many times
      description: "The player knows the way, but takes time to react, slips and is hit. The figures depend on the seed alone, not on the number of cores."
      security: [{authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PlaytestRequest"}
            examples:
              slowPlayer:
                summary: A slow player meets Kern
                value: {rules: kern, player: {like: slow}, fights: 100, seed: demo}
      responses:
        "200":
          description: How often the player reached the goal.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Playtest"}
              examples:
                slowPlayer:
                  summary: A slow player meets Kern
                  value:
                    rules: kern@1
                    seed: demo
                    fights: 100
                    clock: seconds
                    player: {like: slow, reaction: {median: 0.8, p95: 1.6}, slips_per_minute: 0, slip_chance: 0, slip: attack, hit_chance: 0, hits: 3}
                    goal: spared
                    max_attempts: 1
                    start: {}
                    reached: {mean: 0.75, low: 0.656955, high: 0.824548}
                    first_try: {mean: 0.75, low: 0.656955, high: 0.824548}
                    attempts: {mean: 1, low: 1, high: 1}
                    seconds: {mean: 3.946173, low: 3.841877, high: 4.05047}
                    steps:
                      - {status: unavailable, cause: start, count: 100}
                      - {status: tracking, cause: started, count: 100}
                      - {status: condition-complete, cause: condition_met, count: 100}
                      - {status: choice-offered, cause: offered, count: 100}
                      - {status: choice-committed, cause: agreed, count: 75}
                      - {status: resolving, cause: committed, count: 75}
                      - {status: spared, cause: settled, count: 75}
                      - {status: failed, cause: expired, count: 25}
                    examples:
                      - {reason: out_of_reach, status: failed, cause: expired, fights: 25, share: {mean: 0.25, low: 0.175452, high: 0.343045}, seed: demo/4}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/pacifist/compare:
    post:
      operationId: compareEncounters
      tags: [Lab]
      summary: Have the same player try an encounter under two rule sets
      description: "Both sides get the same luck, and must have the same clock."
      security: [{authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PlaytestCompareRequest"}
            examples:
              blockedRoute:
                summary: A patch that leaves no way to spare Kern
                value: {rules: kern, overrides: {actions: {sheathe: close}}, player: {like: quick}, fights: 100, seed: demo}
      responses:
        "200":
          description: "Both results, and their difference."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlaytestComparison"}
              examples:
                blockedRoute:
                  summary: A patch that leaves no way to spare Kern
                  value:
                    rules: kern@1
                    against: kern@1
                    seed: demo
                    fights: 100
                    clock: seconds
                    player: {like: quick, reaction: {median: 0.25, p95: 0.5}, slips_per_minute: 0, slip_chance: 0, slip: attack, hit_chance: 0, hits: 3}
                    goal: spared
                    max_attempts: 1
                    start: {}
                    changes: [{parameter: actions.sheathe, from: null, to: close}]
                    result:
                      no_way: "The player finds no way to spare the foe from this start. Check the rules to learn why."
                    against_result:
                      reached: {mean: 1, low: 0.963007, high: 1}
                      first_try: {mean: 1, low: 0.963007, high: 1}
                      attempts: {mean: 1, low: 1, high: 1}
                      seconds: {mean: 2.94405, low: 2.907395, high: 2.980705}
                      steps:
                        - {status: unavailable, cause: start, count: 100}
                        - {status: tracking, cause: started, count: 100}
                        - {status: condition-complete, cause: condition_met, count: 100}
                        - {status: choice-offered, cause: offered, count: 100}
                        - {status: choice-committed, cause: agreed, count: 100}
                        - {status: resolving, cause: committed, count: 100}
                        - {status: spared, cause: settled, count: 100}
                      examples: []
                    difference: {}
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/pacifist/check:
    post:
      operationId: check
      tags: [Lab]
      summary: Check that a route is sound
      description: >-
        Searches for events that reach `spared`, then plays ten races around them against a scratch ledger. The ledger is used even under `overrides`.
        The search waits only for whole timers, and its player is perfect.
      security: [{authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CheckRequest"}
            examples:
              blockedRoute: {summary: A route that its own opening action shuts, value: {rules: kern, overrides: {actions: {sheathe: close}}}}
      responses:
        "200":
          description: "The verdict, which may be `ok: false`."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CheckReport"}
              examples:
                blockedRoute:
                  summary: A route that its own opening action shuts
                  value:
                    rules: kern@1
                    clock: seconds
                    ok: false
                    search:
                      verdict: exhausted
                      states: 1
                      message: "No order of the route's actions and waits meets the condition. It asks for sheathe, which also breaks it; make that neutral under actions."
                    start: {}
                    witness: []
                    scenarios: []
                    endings: []
                    warnings:
                      - code: empty_wait
                        message: "The pattern plays once, so a player who starts late, through start.action, waits with no attack to face; set pattern.from to tracking."
                        foe: ""
                      - code: start_not_repeated
                        message: "After a reset by swing, attack, counter, dot, mercy_strike, projectile, summon, tracking starts again with no new sheathe; if the player should repeat it, count it as the first step of a then."
                        foe: ""
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/campaign/check:
    post:
      operationId: checkCampaign
      tags: [Lab]
      summary: Prove what can come of a campaign
      description: >-
        Explores the stories that its fights can give, and finds the way to each ending and the choices that forfeit it. Each fight is searched as a
        lone boss is, but only in the stories that reach it. A result counts if any play and any luck can give it. The game is trusted to set the
        flags and phases that a boss asks for, and the player to finish one fight before starting the next.
      security: [{authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CampaignCheckRequest"}
            examples:
              twoEndings: {summary: One fight decides between two endings, value: {document: *road}}
      responses:
        "200":
          description: "The verdict, which may be `ok: false`."
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CampaignReport"}
              examples:
                twoEndings:
                  summary: One fight decides between two endings
                  value:
                    rules: example-road@1
                    ok: true
                    complete: true
                    message: "Endings found: 2 of 2. Fights that can open and end: 1 of 1. Every way through reaches an ending."
                    fights: [{name: kern, rules: kern@1, after: [], when: "", repeat: until_resolved, optional: false, verdict: found, cause: ""}]
                    endings:
                      - {name: peace, verdict: found, path: [{fight: kern, result: spared, ending: ""}], cause: ""}
                      - {name: ruin, verdict: found, path: [{fight: kern, result: defeated, ending: ""}], cause: ""}
                    forfeits:
                      - {fight: kern, result: defeated, ending: "", loses: [peace], warned: true}
                      - {fight: kern, result: spared, ending: "", loses: [ruin], warned: true}
                    dead_ends: []
                    warnings: []
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/replay:
    post:
      operationId: replay
      tags: [Lab]
      summary: Replay records under other rules
      description: >-
        Takes each record's deciding request to the given rules, with its seed, its story and any upgrade. Nothing is written. Everything before that
        request happened under the old rules: a target has its old wounds and health scale, and an encounter its old progress, timer and deadline.
        Nothing after it is played, so no result may only mean not yet. A story flag that only the new rules ask about counts as 0, unless the
        recorded request has it. Players who gave up left no record, and nor did a strike without an `id`.
      security: [{authorKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReplayRequest"}
            examples:
              lowerCap:
                summary: The newest 100 strikes under a lower cap
                value: &lowerCap {rules: mineuchi, overrides: {kinds: {human: {damage_cap: 3}}}, limit: 100}
      responses:
        "200":
          description: What would change.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReplayReport"}
              examples:
                lowerCap:
                  summary: No strike has been recorded
                  value: {rules: mineuchi@1.1.0, kind: strike, records: 0, unchanged: 0, changed: 0, skipped: 0, more: false, shifts: [], changes: [], skips: []}
                lighterBlow:
                  summary: A recorded strike under a lower cap
                  x-calls: [*recordStrike, {call: POST /v1/replay, body: *lowerCap}]
                  value:
                    rules: mineuchi@1.1.0
                    kind: strike
                    records: 1
                    unchanged: 0
                    changed: 1
                    skipped: 0
                    more: false
                    shifts: [{from: standing, to: standing, records: 1}]
                    changes:
                      - resolution_id: str_08c8f2b03721fc51065c79485cf0f946
                        rules: mineuchi@1.1.0
                        fields:
                          - {path: damage, from: 5, to: 3}
                          - {path: target.wounds, from: [{part: left_leg, hp: 25}], to: [{part: left_leg, hp: 27}]}
                          - {path: target.pain, from: 0.0625, to: 0.0375}
                          - {path: target.moving, from: 0.907407, to: 0.944444}
                    skips: []
        "400": {$ref: "#/components/responses/Unreadable"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Invalid"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /healthz:
    get:
      operationId: health
      tags: [Service]
      summary: Ask whether the process is alive
      description: Does not touch the database.
      security: []
      responses:
        "200":
          description: It is.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Health"}, examples: {alive: {summary: A live server, value: {status: ok}}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}

  /readyz:
    get:
      operationId: readiness
      tags: [Service]
      summary: Ask whether the server can take a call
      description: "For a load balancer. The database must answer and take writes, and the server be under its limit of requests in flight."
      security: []
      responses:
        "200":
          description: It does.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Health"}, examples: {ready: {summary: A ready server, value: {status: ok}}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /metrics:
    get:
      operationId: metrics
      tags: [Service]
      summary: Scrape metrics
      description: Not subject to the limits on rate and requests in flight.
      security: [{authorKey: []}]
      responses:
        "200":
          description: Prometheus's text format.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            text/plain: {schema: {type: string}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}

  /openapi.yaml:
    get:
      operationId: contractYAML
      tags: [Service]
      summary: Fetch this contract
      description: As it is written.
      security: []
      responses:
        "200":
          description: The contract.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/yaml: {schema: {type: object, additionalProperties: true}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}

  /openapi.json:
    get:
      operationId: contractJSON
      tags: [Service]
      summary: Fetch this contract as JSON
      description: "The same content, in the same order."
      security: []
      responses:
        "200":
          description: The contract.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json: {schema: {type: object, additionalProperties: true}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}

  /rules.schema.json:
    get:
      operationId: ruleSchema
      tags: [Service]
      summary: Fetch the JSON Schema of rule documents
      description: For editors' completion. It is derived from this contract.
      security: []
      responses:
        "200":
          description: A draft-07 schema.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            application/json: {schema: {type: object, additionalProperties: true}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}

  /:
    get:
      operationId: workbench
      tags: [Service]
      summary: Open the workbench
      description: "A page for designers, which calls only this API."
      security: []
      responses:
        "200":
          description: The page.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            text/html: {schema: {type: string}}
        "304": {description: The caller's copy is current.}
        "308": {description: "The API is mounted below a prefix, and the address lacks its final slash."}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}

  /assets/{file}:
    get:
      operationId: workbenchAsset
      tags: [Service]
      summary: Fetch one of the workbench's files
      description: Their names may change between releases.
      security: []
      parameters: [{name: file, in: path, required: true, description: The file's name., schema: {type: string}, examples: {icon: {value: icon.svg}}}]
      responses:
        "200":
          description: The file.
          headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
          content:
            "*/*": {schema: {type: string}}
        "304": {description: The caller's copy is current.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/Internal"}

components:
  securitySchemes:
    playKey: {type: http, scheme: bearer, description: "A key given to `--play-key`. It opens the routes that a game needs, for every player, so it is for a game's own server."}
    authorKey: {type: http, scheme: bearer, description: "A key given to `--author-key`. It opens every route."}
    playerToken:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: >-
        A player's own token, signed as `--player-secret-file` or `--player-jwks` says. Each playthrough that it names must be `PLAYER~ANYTHING`,
        or be in its `playthroughs` claim. The player owns every record that it writes. It plays only built-in rules and versions that are or once were
        current, with no `document` or `overrides`.

  headers:
    XRequestId:
      description: "Names the request in the server's log. A request's own `X-Request-Id` is kept if it is 1 to 128 of letters, digits and `_.:/+=-`."
      required: true
      schema: {type: string}
    IdempotentReplayed: {description: Present when the reply comes from the ledger., schema: {type: string, enum: ["true"]}}
    RulesHash: {description: The version's content hash., required: true, schema: {type: string}}
    RetryAfter: {description: Seconds to wait before trying again., required: true, schema: {type: integer, format: int64, minimum: 0}}
    WWWAuthenticate: {description: "Always `Bearer`.", required: true, schema: {type: string}}

  responses:
    Unreadable:
      description: "`unreadable`: the body or the query cannot be parsed."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    Unauthorized:
      description: "`unauthorized`: the key or token is missing, wrong or expired."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}, WWW-Authenticate: {$ref: "#/components/headers/WWWAuthenticate"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    Forbidden:
      description: "`forbidden`: the key or token does not open this route, or a token reaches past what is its player's. `origin_not_allowed`: the page's `Origin` was not given to `--allow-origin`. `host_not_allowed`: a server with no key was called by a name that is not loopback."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    NotFound:
      description: "`unknown_rules`: no such rule set or version. `unknown_record`: no such record. `unknown_route`: no such path."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    Conflict:
      description: "`id_conflict`: the strike's id was used for another request. `version_exists`: the version is stored with other content. `name_reserved`: the name is a built-in's, or the server plays only its `--shipped-rules`. `rules_differ`: the snapshot was made under other content than this server has under its name."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    TooLarge:
      description: "`too_large`: the body is over 1 MiB, or is YAML with too many entries."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    Invalid:
      description: "`invalid_request`: a field is unknown, missing or out of range, or the call needs too much work. `invalid_rules`: a document or overrides are wrong. `invalid_state`: the snapshot cannot be true. `tests_failed`: a document's own test failed."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    RateLimited:
      description: "`rate_limited`: this address is over `--rate-limit`, or this player over `--player-rate-limit`."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}, Retry-After: {$ref: "#/components/headers/RetryAfter"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    Internal:
      description: "`internal`: a fault in the server, whose log has the cause under the request's id."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    Unavailable:
      description: "`storage_unavailable`: the database cannot be reached, written or read. `busy`: the server or the lab is full. The same call may work later."
      headers: {X-Request-Id: {$ref: "#/components/headers/XRequestId"}, Retry-After: {$ref: "#/components/headers/RetryAfter"}}
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}

  schemas:
    # Mercy strikes
    StrikeRequest:
      description: "One attack, and the rules to judge it by."
      type: object
      additionalProperties: false
      required: [attacker, target]
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", x-default: mineuchi, description: "The mercy rule set: `name@version`, or `name` for its current version. Default: `mineuchi`."}
        document: {type: string, description: "The text of an unpublished rule document, in place of `rules`. Not allowed with `id`."}
        overrides: {$ref: "#/components/schemas/MercyPatch"}
        id: {type: string, maxLength: 200, description: "Has the strike recorded, so that a retry gets the same reply. Use a UUID. Not allowed with `overrides` or `document`."}
        playthrough: {type: string, maxLength: 200, description: "The saved game. It is kept with the record, and `id` need then be unique only within it."}
        owner: {type: string, maxLength: 200, description: "The player's account. It is kept with the record, so that the record can be found and erased."}
        seed: {type: string, maxLength: 200, description: "Decides every roll that `rolls` does not pin. Left out, the server picks one."}
        rolls: {type: array, items: {$ref: "#/components/schemas/Roll"}, maxItems: 30, description: "Pinned rolls, each at most once."}
        attacker: {$ref: "#/components/schemas/Attacker"}
        target: {$ref: "#/components/schemas/TargetInput"}
        aim: {$ref: "#/components/schemas/Aim"}
        elapsed_hours: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: hours, x-default: 0, description: "In-game time that passes before the blow. Default: `0`."}
        death_on_downed: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0, description: "The chance that a target felled by pain or mobility dies. Default: `0`."}
        explain: {type: boolean, x-default: false, description: "Adds a `trace` to the reply. Default: `false`."}
        encounter_events: {type: boolean, x-default: false, description: "Adds `encounter_events` to the reply. Default: `false`."}
        foe: {type: string, maxLength: 200, description: "The `target` of each of those events: in a group, the foe that is struck."}
    Attacker:
      description: "Whoever strikes. With neither `weapon` nor `tools`, the attacker is unarmed."
      type: object
      additionalProperties: false
      required: [melee]
      properties:
        melee: {type: number, format: double, minimum: 0, maximum: 100, x-unit: levels, description: Melee skill.}
        mercy: {type: boolean, x-default: true, description: "The player's mercy toggle, which a `defender` must turn on for itself. Default: `true`."}
        drafted: {type: boolean, x-default: true, description: "False in a social fight or a mental break. Default: `true`."}
        weapon: {type: string, maxLength: 200, description: "A weapon of the rule set. Not allowed with `tools`."}
        tools: {type: array, items: {$ref: "#/components/schemas/Tool"}, maxItems: 1000, description: The tools of a weapon that the rule set lacks.}
        material: {type: string, maxLength: 200, description: "A material of the rule set, such as `uranium`. It scales the `weapon` or `tools`, and never a natural tool."}
        quality: {type: string, maxLength: 200, description: "A quality of the rule set, such as `awful`. It scales the power of the `weapon` or `tools`."}
        ranged: {type: boolean, x-default: false, description: "A ranged attack is no mercy strike, unless the rules have `allow_ranged`. Default: `false`."}
        explosive: {type: boolean, x-default: false, description: "An explosive attack is never a mercy strike. Default: `false`."}
        body: {type: string, maxLength: 200, x-default: human, description: "The body of the rule set that gives the natural tools, and that a `defender` strikes. Default: `human`."}
        natural_tools: {type: array, items: {$ref: "#/components/schemas/Tool"}, maxItems: 1000, description: Replaces the body's natural tools.}
        apparel: {type: array, items: {type: string, maxLength: 200}, maxItems: 16, description: "Garments of the rule set, which count when a `defender` strikes back. A defender's own go on the target."}
        added_parts: {type: array, items: {$ref: "#/components/schemas/AddedPart"}, maxItems: 32, description: "Its bionics, whose tools join its natural ones. A defender's own go on the target."}
        hit_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The engine's own base chance to hit, in place of `host.hit_curve`. In a brawl it holds however wounded the attacker is, even if it is 0."}
    Aim:
      description: "A called shot, as in the mod Combat Extended."
      type: object
      additionalProperties: false
      properties:
        part: {type: string, maxLength: 200, description: "The part that an ordinary attack goes to, while it exists. Mercy disregards it."}
        accuracy: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 1, description: "Multiplies the chance to hit. 0 reads as left out. Default: `1`."}
    Tool:
      description: "One way to strike with a weapon or a body, such as an edge, a hilt or a fist."
      type: object
      required: [id, type, power]
      properties:
        id: {type: string, minLength: 1, maxLength: 200, description: The tool's name.}
        type: {$ref: "#/components/schemas/DamageType"}
        power: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: The mean damage of a blow.}
        cooldown: {type: number, format: double, minimum: 0.001, maximum: 3600, x-unit: seconds, x-default: 2, description: "In a brawl, the time until the next blow, whether this one hits or misses. Default: `2`."}
        penetration: {type: number, format: double, minimum: 0, maximum: 100, description: "The armor that it cancels. Left out, it is `host.penetration_per_power` × `power`."}
        extra: {type: array, items: {$ref: "#/components/schemas/ExtraDamage"}, maxItems: 100, description: "Damage that passes armor and every mercy rule. Each packet lands on an outside part picked by `weight`, and does not spill. It can kill."}
        chance_factor: {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier, x-default: 1, description: "Multiplies its score under `host.tool_choice`. Default: `1`."}
    DamageType:
      description: What armor protects against. Only a sharp blow makes a wound bleed.
      type: string
      enum: [blunt, sharp]
    ExtraDamage:
      description: "Fire, toxin or the like."
      type: object
      required: [type, amount]
      properties:
        type: {type: string, minLength: 1, maxLength: 200, description: "A name for it, such as `fire`."}
        amount: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: What it takes from the part that it lands on.}
        chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 1, description: "The chance that a hit brings it. One roll, `extra`, serves all of a tool's packets. Default: `1`."}
    Roll:
      description: The value of one labelled die.
      type: object
      required: [name, value]
      properties:
        name: {$ref: "#/components/schemas/RollLabel"}
        value: {type: number, format: double, minimum: 0, maximum: 0.999999, x-unit: fraction, description: A roll succeeds when it is under the chance.}
        garment: {type: string, maxLength: 200, description: "Makes an `armor` roll that garment's alone. Pinned without one, `armor` stands for every other layer."}
    RollLabel:
      description: |-
        The name of a die. A strike uses them in the order listed, and each garment has one more, such as `armor/flak_vest`.
        `extra` and `extra_part` are each rolled once, for all packets of extra damage.

        A roll depends only on the seed and the label, and this never changes. All arithmetic is on unsigned 64-bit numbers:

        - Take h, the FNV-1a hash of the seed in UTF-8, a zero byte and the label.
        - Apply the finalizer of SplitMix64: `h = (h ^ h >> 30) * 0xBF58476D1CE4E5B9`, then `h = (h ^ h >> 27) * 0x94D049BB133111EB`, then `h ^= h >>
          31`.
        - The roll is `(h >> 32) * 1000000 >> 32` millionths, from 0 to 0.999999.

        For example, `hit` is 0.680744 under the seed `demo`, 0.432434 under `42` and 0.341004 under `demo/3/12`. Under `峰打ち`, `death` is 0.630843.

        Among n parts in body order, a roll picks number floor(roll × n), from 0. By weight, it picks the first part whose running total is over roll
        × total.
      type: string
      enum: [hit, dodge, tool, mobility, healthiest, part, variance, armor, preserve, extra, extra_part, suppress, gain, death]
    Target:
      description: "The snapshot of whoever is struck. Keep it, and send it back as the next call's `target`."
      type: object
      required: [body, kind, parts, health_scale, armor, dodge_chance, wounds, pain, bleeding, suppression, decay_hours, consciousness, moving, status, cause]
      properties:
        body: {type: string, maxLength: 200, description: "The body of the rule set, or empty for an inline one."}
        kind: {type: string, maxLength: 200, description: "The kind of the rule set, such as `human`."}
        parts: {type: array, items: {$ref: "#/components/schemas/Part"}, maxItems: 1000, description: "An inline body's parts, or none for a named body."}
        health_scale: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: multiplier, description: "Multiplies each part's `max_hp`."}
        armor: {$ref: "#/components/schemas/Armor"}
        dodge_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance to dodge a blow that is on target.}
        apparel: &apparel {type: array, items: {type: string, maxLength: 200}, maxItems: 16, description: "Garments of the rule set, outermost first. A reply leaves out an empty list."}
        added_parts: &added_parts {type: array, items: {$ref: "#/components/schemas/AddedPart"}, maxItems: 32, description: "Its bionics and prostheses, none below another. A reply leaves out an empty list."}
        pain_factor: &pain_factor {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier, x-default: 1, description: "Multiplies the pain that wounds cause, but not a `pain` that is sent. A reply leaves out 1. Default: `1`."}
        damage_factor: &damage_factor {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier, x-default: 1, description: "Multiplies all damage to it, before mercy's cap. A reply leaves out 1. Default: `1`."}
        wounds: {type: array, items: {$ref: "#/components/schemas/Wound"}, maxItems: 1000, description: "Each part that is under its maximum, in body order."}
        pain: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "Downs the target at its body's `down_at_pain`, or else the host's."}
        bleeding: {type: number, format: double, minimum: 0, maximum: 1000000000, description: How fast the target bleeds. The game applies it.}
        suppression: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "Downs the target safely at `suppression.down_at`."}
        decay_hours: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: hours, description: Time served toward the next fall in suppression.}
        consciousness: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The lower of two figures: what pain leaves, under `host.clear_headed_pain` and `host.consciousness_floor`, and what suppression leaves, under `suppression.consciousness_per_step`."}
        moving: {type: number, format: double, minimum: 0, maximum: 10, description: "How well the limbs carry the target. Only added parts take it over 1. It is the consciousness that pain leaves × the mean of how well the limbs work, or 1 for a body with no limbs."}
        status: {$ref: "#/components/schemas/TargetStatus"}
        cause: {$ref: "#/components/schemas/TargetCause"}
    TargetInput:
      description: "A target as a request gives it: a reply's `Target`, or as little as a `body`. Of `status`, only `dead` is taken as sent, with its `cause`."
      type: object
      additionalProperties: false
      properties:
        body: {type: string, maxLength: 200, description: "A body of the rule set. Give this, or `parts` and `kind`."}
        kind: {type: string, maxLength: 200, description: "A kind of the rule set. Needed with `parts`. With a `body`, any kind but that body's is 422."}
        parts: {type: array, items: {$ref: "#/components/schemas/PartInput"}, maxItems: 1000, description: "An inline body: one tree of parts."}
        health_scale: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: multiplier, description: "Multiplies each part's `max_hp`. Left out or 0, it is the body's own."}
        armor: {$ref: "#/components/schemas/ArmorInput"}
        dodge_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0, description: "The chance to dodge a blow that is on target. Left out of a brawl, it follows `host.dodge_curve`. Default: `0`."}
        apparel: *apparel
        added_parts: *added_parts
        pain_factor: *pain_factor
        damage_factor: *damage_factor
        wounds: {type: array, items: {$ref: "#/components/schemas/Wound"}, maxItems: 1000, description: "Hurt parts, each at most once."}
        pain: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "Left out, it follows from the wounds."}
        bleeding: {type: number, format: double, minimum: 0, maximum: 1000000000, x-default: 0, description: "How fast the target bleeds. Default: `0`."}
        suppression: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0, description: "The suppression built up so far. Default: `0`."}
        decay_hours: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: hours, x-default: 0, description: "Time served toward the next fall in suppression. Default: `0`."}
        consciousness: {type: number, format: double, description: "Ignored, and worked out afresh."}
        moving: {type: number, format: double, description: "Ignored, and worked out afresh."}
        status: {$ref: "#/components/schemas/TargetStatus"}
        cause: {$ref: "#/components/schemas/TargetCause"}
    TargetStatus:
      description: Whether a target is still in the fight.
      type: string
      enum: [standing, downed, dead]
    TargetCause:
      description: |-
        Why a target is downed or dead. Empty for one that stands.

        The first of these that holds decides:

        - `vital_part`: dead, because a vital part is gone, or every part of one `vital_group`.
        - `injuries`: dead, under `host.dead_at_injuries`.
        - `pain`, `mobility`, `suppression`: downed, in that order.

        A target that this blow fells by pain or mobility may then die of the fall, with the cause `death_on_downed`. The chance is the request's or
        the body's, whichever is greater. A body that gives none has its kind's.
      type: string
      enum: ["", vital_part, injuries, pain, mobility, suppression, death_on_downed]
    Part:
      description: >-
        One part of a body. The parts form a tree whose root is always vital. A pick by `weight` uses inside parts when no outside one is left, and
        equal shares when every weight is 0.
      type: object
      required: [id, parent, max_hp, vital, inside, mobility]
      properties: &part
        id: {type: string, minLength: 1, maxLength: 200, description: "The part's name, unique in its body."}
        parent: {type: string, maxLength: 200, x-default: "", description: "The part that it hangs from. Empty for the root alone. Default: empty."}
        max_hp: {type: number, format: double, minimum: 0.001, maximum: 1000000000, x-unit: hit points, description: "Hit points at health scale 1. Once scaled, it is rounded up to a whole number."}
        vital: {type: boolean, x-default: false, description: "Losing it kills. Default: `false`."}
        vital_group: {type: string, maxLength: 200, description: "A name for parts of which the body needs one, such as `lungs`. Losing them all kills."}
        inside: {type: boolean, x-default: false, description: "An organ, which mercy avoids and blunt tools do not reach. Default: `false`."}
        mobility: {type: string, enum: ["", limb, segment, digit], x-default: "", description: "Its role in moving. A segment or digit serves the nearest limb above it. One with no limb above it is refused. Default: empty."}
        weight: {type: number, format: double, minimum: 0, maximum: 1000000000, x-default: 1, description: "Its share of ordinary blows, against the other parts' weights. Default: `1`."}
        groups: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 16, description: "What apparel knows it by, such as `legs`."}
    PartInput:
      description: "A `Part` as a request gives it."
      type: object
      additionalProperties: false
      required: [id, max_hp]
      properties: *part
    Armor:
      description: >-
        A rating against each type of damage. For each, the greater of the target's and its body's counts. A blow meets each garment that covers its
        part, outermost first, and then this. Each layer has its own roll, against its rating less the tool's penetration. A roll under half of that
        deflects the blow, and one under the whole halves its damage.
      type: object
      required: [blunt, sharp]
      properties: &armor
        blunt: {type: number, format: double, minimum: 0, maximum: 2, x-default: 0, description: "Against blunt tools. Default: `0`."}
        sharp: {type: number, format: double, minimum: 0, maximum: 2, x-default: 0, description: "Against sharp tools. Default: `0`."}
    ArmorInput:
      description: "`Armor` as a request gives it."
      type: object
      additionalProperties: false
      properties: *armor
    AddedPart:
      description: An artificial part in place of a natural one. Wounds on or below it cause no pain and do not bleed.
      type: object
      required: [part, type]
      properties:
        part: {type: string, minLength: 1, maxLength: 200, description: The id of the part that it replaces.}
        type: {type: string, minLength: 1, maxLength: 200, description: "One of the rule set's `added_parts`, such as `bionic_arm`."}
    Wound:
      description: A part that is under its maximum.
      type: object
      required: [part, hp]
      properties:
        part: {type: string, minLength: 1, maxLength: 200, description: The part's id.}
        hp: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "What it has left. At 0 it is gone, with the parts below it, whatever is sent for them."}
    StrikeReply:
      description: What an attack did. The fields of steps that it did not reach are zero or empty.
      type: object
      required: [rules, seed, mercy_applied, mercy_off_because, outcome, hit_chance, tool, damage_type, part, damage, preserved, destroyed, preserve_chance, suppression_chance, suppression_added, extra, warnings, target]
      properties:
        rules: {type: string, description: "The rule version, as `name@version`."}
        resolution_id: {type: string, description: "The record's id, if the strike had an `id`."}
        seed: {type: string, description: The seed that was used.}
        mercy_applied: {type: boolean, description: Whether it was a mercy strike.}
        mercy_off_because: {$ref: "#/components/schemas/MercyOffReason"}
        outcome: {$ref: "#/components/schemas/StrikeOutcome"}
        hit_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The chance of being on target, before any dodge."}
        tool: {type: string, description: The id of the tool used.}
        damage_type: {type: string, enum: ["", blunt, sharp], description: The tool's type.}
        part: {type: string, description: The part struck.}
        damage: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "What the tool took from `part`."}
        preserved: {type: boolean, description: "The blow was pulled, and left the part at 1 HP or less."}
        destroyed: {type: boolean, description: "The part is gone, with all below it. In an ordinary attack, or against a kind with `spill`, left-over damage climbs from parent to parent, and nothing protects those."}
        preserve_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance of pulling a blow that would destroy its part.}
        suppression_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance that this hit had to suppress.}
        suppression_added: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: How far suppression rose.}
        extra: {type: array, items: {$ref: "#/components/schemas/ExtraHit"}, description: Where the tool's extra damage went.}
        warnings: {type: array, items: {$ref: "#/components/schemas/StrikeWarning"}, description: What made this mercy strike unsafe.}
        target: {$ref: "#/components/schemas/Target"}
        trace: {type: array, items: {$ref: "#/components/schemas/TraceStep"}, description: "Each step that was reached, if the request had `explain`."}
        encounter_events: {type: array, items: {$ref: "#/components/schemas/Event"}, maxItems: 2, description: "If the request asked, what to send on unchanged to an encounter. A hit is a `damage` with no amount. The action `subdued` follows if it felled a standing target alive, or `finish` if it killed. The damage's source is `mercy_strike` if mercy applied, and else `attack`."}
    MercyOffReason:
      description: "Why the attack is an ordinary one. Empty under mercy. Where several apply, it is the first listed."
      type: string
      enum: ["", toggled_off, undrafted, not_melee]
    StrikeOutcome:
      description: "How far an attack got. Blows on the dead, and mercy strikes on the downed, are `withheld`. An ordinary attack on a downed target always lands."
      type: string
      enum: [hit, miss, dodged, deflected, withheld]
    ExtraHit:
      description: Where one packet of extra damage landed.
      type: object
      required: [type, part, damage]
      properties:
        type: {type: string, description: The packet's type.}
        part: {type: string, description: "The part struck, or empty if none was left."}
        damage: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: What it took.}
    StrikeWarning:
      description: >-
        A way in which a mercy strike is less safe than the player may think, or a part of the target that was ignored. What a target's kind cannot
        have is read as 0: `no_suppression` is for its `suppression`, and `no_pain` for its `pain` or `bleeding`. `covers_nothing` is for a garment
        that fits no part. A step that is not reached gives no warning.
      type: object
      required: [code, message]
      properties:
        code: {type: string, enum: [no_blunt_tool, no_safe_part, extra_damage, no_suppression, no_pain, covers_nothing], description: Which warning it is.}
        message: {type: string, description: A sentence for the player.}
    TraceStep:
      description: "One step of an attack, explained. Its wording may change between releases."
      type: object
      required: [step, formula, figures, rolls, verdict]
      properties:
        step: {type: string, enum: [time, mercy, accuracy, tool, part, damage, protection, extra_damage, pain, suppression, status], description: Which step it is.}
        formula: {type: string, description: The rule.}
        figures: {type: string, description: The rule with this attack's numbers in it.}
        rolls: {type: array, items: {$ref: "#/components/schemas/Roll"}, description: The dice that it used.}
        verdict: {type: string, description: What came of it.}
    RoundRequest:
      description: "Many attacks on many targets, and the rules to judge them by."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", x-default: mineuchi, description: "The mercy rule set: `name@version`, or `name` for its current version. Default: `mineuchi`."}
        document: {type: string, description: "The text of an unpublished rule document, in place of `rules`. Not allowed with `id`."}
        overrides: {$ref: "#/components/schemas/MercyPatch"}
        id: {type: string, maxLength: 200, description: "Has the round recorded, so that a retry gets the same reply. Use a UUID. Not allowed with `overrides` or `document`. The whole request and reply are kept: about 340 KB for 200 strikes and 500 targets."}
        playthrough: {type: string, maxLength: 200, description: "The saved game. It is kept with the record, and `id` need then be unique only within it."}
        owner: {type: string, maxLength: 200, description: "The player's account. It is kept with the record, so that the record can be found and erased."}
        seed: {type: string, maxLength: 195, description: "Strike n, from 1, has the seed `SEED/n`. Left out, the server picks one."}
        targets: {type: array, items: {$ref: "#/components/schemas/NamedTargetInput"}, maxItems: 2000, description: "Everyone who is struck, or for whom time passes. Many wounded targets can pass the limit of 1 MiB on a body before they pass this one."}
        strikes: {type: array, items: {$ref: "#/components/schemas/RoundStrike"}, maxItems: 1000, description: "The attacks, in order."}
        elapsed_hours: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: hours, x-default: 0, description: "In-game time that passes once for every target, before any strike. Default: `0`."}
        death_on_downed: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0, description: "The chance that a target felled by pain or mobility dies. Default: `0`."}
    NamedTarget:
      description: One target of a round.
      type: object
      required: [name, target]
      properties:
        name: {type: string, maxLength: 200, description: "The game's own name for it, unique in the round and matched exactly."}
        target: {$ref: "#/components/schemas/Target"}
    NamedTargetInput:
      description: One target of a round.
      type: object
      x-go-type: NamedTarget
      additionalProperties: false
      required: [name, target]
      properties:
        name: {type: string, maxLength: 200, description: "The game's own name for it, unique in the round and matched exactly."}
        target: {$ref: "#/components/schemas/TargetInput"}
    RoundStrike:
      description: One attack of a round.
      type: object
      additionalProperties: false
      required: [attacker, target_name]
      properties:
        attacker: {$ref: "#/components/schemas/Attacker"}
        target_name: {type: string, maxLength: 200, description: "The `name` of one of the round's `targets`."}
        aim: {$ref: "#/components/schemas/Aim"}
        rolls: {type: array, items: {$ref: "#/components/schemas/Roll"}, maxItems: 30, description: "Pinned rolls, each at most once."}
    RoundReply:
      description: What a round did.
      type: object
      required: [rules, seed, strikes, targets]
      properties:
        rules: {type: string, description: "The rule version, as `name@version`."}
        resolution_id: {type: string, description: "The record's id, if the round had an `id`."}
        seed: {type: string, description: The seed that was used.}
        strikes: {type: array, items: {$ref: "#/components/schemas/RoundStrikeReply"}, maxItems: 1000, description: "What each attack did, in the request's order."}
        targets: {type: array, items: {$ref: "#/components/schemas/NamedTarget"}, maxItems: 2000, description: "The next snapshots, in the request's order."}
    RoundStrikeReply:
      description: "A `StrikeReply` without its snapshot."
      type: object
      required: [rules, seed, mercy_applied, mercy_off_because, outcome, hit_chance, tool, damage_type, part, damage, preserved, destroyed, preserve_chance, suppression_chance, suppression_added, extra, warnings]
      properties:
        rules: {type: string, description: "The rule version, as `name@version`."}
        seed: {type: string, description: The seed that was used.}
        mercy_applied: {type: boolean, description: Whether it was a mercy strike.}
        mercy_off_because: {$ref: "#/components/schemas/MercyOffReason"}
        outcome: {$ref: "#/components/schemas/StrikeOutcome"}
        hit_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The chance of being on target, before any dodge."}
        tool: {type: string, description: The id of the tool used.}
        damage_type: {type: string, enum: ["", blunt, sharp], description: The tool's type.}
        part: {type: string, description: The part struck.}
        damage: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "What the tool took from `part`."}
        preserved: {type: boolean, description: "The blow was pulled, and left the part at 1 HP or less."}
        destroyed: {type: boolean, description: The part is gone.}
        preserve_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance of pulling a blow that would destroy its part.}
        suppression_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance that this hit had to suppress.}
        suppression_added: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: How far suppression rose.}
        extra: {type: array, items: {$ref: "#/components/schemas/ExtraHit"}, description: Where the tool's extra damage went.}
        warnings: {type: array, items: {$ref: "#/components/schemas/StrikeWarning"}, description: What made this mercy strike unsafe.}
    OddsReply:
      description: An attack's exact chances.
      type: object
      required: [rules, mercy_applied, mercy_off_because, hit_chance, land_chance, tool, parts, preserve_chance, suppression_chance, destroy_chance, kill_chance, warnings, hit_points]
      properties:
        rules: {type: string, description: "The rule version, as `name@version`."}
        mercy_applied: {type: boolean, description: Whether it would be a mercy strike.}
        mercy_off_because: {$ref: "#/components/schemas/MercyOffReason"}
        hit_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: Of being on target.}
        land_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: Of being on target and not dodged.}
        tool: {type: string, description: "The id of the tool that would be used, or of the likeliest."}
        tools: {type: array, items: {$ref: "#/components/schemas/ToolChance"}, description: "The chance of each tool, where a die picks one. Tools of one id are counted together."}
        parts: {type: array, items: {$ref: "#/components/schemas/PartChance"}, description: "Where a blow that lands goes, in body order."}
        preserve_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "Of protection, given a hit that would destroy its part."}
        suppression_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "Of suppression, given a hit that the target survives."}
        destroy_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "That the tool destroys its part, misses counted."}
        kill_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "That the target dies, misses and the death roll counted."}
        warnings: {type: array, items: {$ref: "#/components/schemas/StrikeWarning"}, description: What would make this mercy strike unsafe.}
        hit_points: {type: array, items: {$ref: "#/components/schemas/PartHealth"}, description: "Every part of the target before the blow, in body order."}
    ToolChance:
      description: The chance that a blow is struck with one tool.
      type: object
      required: [tool, chance]
      properties:
        tool: {type: string, description: The tool's id.}
        chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: Its share of the blows.}
    PartHealth:
      description: How much of a part is left.
      type: object
      required: [part, hp, max_hp]
      properties:
        part: {type: string, description: The part's id.}
        hp: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: What it has left.}
        max_hp: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "Its maximum, with the health scale applied."}
    PartChance:
      description: One part's share of the blows that land.
      type: object
      required: [part, chance]
      properties:
        part: {type: string, description: The part's id.}
        chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: Its chance.}
    RecoverRequest:
      description: In-game time for a target.
      type: object
      additionalProperties: false
      required: [target]
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", x-default: mineuchi, description: "The mercy rule set: `name@version`, or `name` for its current version. Default: `mineuchi`."}
        document: {type: string, description: "The text of an unpublished rule document, in place of `rules`. It is read anew on each call."}
        overrides: {$ref: "#/components/schemas/MercyPatch"}
        target: {$ref: "#/components/schemas/TargetInput"}
        elapsed_hours: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: hours, x-default: 0, description: "The time that passes. Default: `0`."}
    RecoverReply:
      description: The target after that time.
      type: object
      required: [rules, target]
      properties:
        rules: {type: string, description: "The rule version, as `name@version`."}
        target: {$ref: "#/components/schemas/Target"}
        warnings: {type: array, items: {$ref: "#/components/schemas/StrikeWarning"}, maxItems: 3, description: "What the target was sent with and its kind cannot have, if anything."}

    # Pacifist encounters
    AdvanceRequest:
      description: |-
        The first call has `rules` and perhaps `start`. Each later one has the last reply's `state`, beside which `start` may give only a `story`.

        An empty `start.story` counts as left out, so the ledger is read, even in a dry run. To say that nothing has happened, send any flag with a
        count of 0. A story's flags ignore case. A fight that uses the ledger's story keeps the higher of the ledger's count and its own. Sending
        `start.story` replaces both from the start of that call, and the fight reads the ledger no more. A finished fight keeps the story that it ended
        with.

        When the story changes, what triggers have done stays done. The rest of what it decided is taken back:

        - If `requires.when` is now false, the route goes back to `unavailable`, with the cause `story_changed`.
        - If `lock_when` is now false, the lock is lifted, unless something else has shut the route since.
        - If a `holds` or a `count.when` is now false, that node and the later steps lose their progress, and an offer that needed it lapses.

        An `upgrade` starts the next attempt, whatever the limit on attempts, and with no lock. Health and variables are the new version's, though
        `start.variables` still applies. Flags are as after a retry, and a new foe gets those that all the old ones had. Without `start.story`, the
        fight uses the ledger's story from then on.

        Changing only words restarts nothing. Those are captions, labels, consequences, the description, a meter's `name`, and any `boss.name` in a
        group. A lone boss's name is more than that, since events may target it. A finished snapshot keeps its own `rules`, and so its `resolution_id`.
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The pacifist rule set. Needed to start; after that the state pins its version.}
        document: {type: string, description: "The text of an unpublished rule document, in place of `rules`. Send it with every call. The encounter is a draft, and is never recorded. With no version, its rules are called `NAME@draft`."}
        overrides: {$ref: "#/components/schemas/PacifistPatch"}
        start: {$ref: "#/components/schemas/EncounterStart"}
        state: {$ref: "#/components/schemas/EncounterStateInput"}
        assists: {$ref: "#/components/schemas/AssistsInput"}
        events: {type: array, items: {$ref: "#/components/schemas/Event"}, maxItems: 10000, description: "What happened since the last call. They run by time, then as listed, and due timers fire before each. One that is older than the state is taken at the state's `now`. `choice.tie` may reorder those of one instant. An instant that begins interrupted and ends resumed counts as resumed throughout. Splitting events between calls changes nothing, if each instant stays whole. Under turns they run as listed."}
        now: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, description: "How far to run the clock. Left out or 0, to the last event. Ignored under turns. A time before the last event is 422."}
        dry_run: {type: boolean, x-default: false, description: "Neither looks for the encounter's record nor writes one, for prediction. The next call without it writes any result. Default: `false`."}
        upgrade: {type: boolean, x-default: false, description: "Moves a `state` that has no result to its name's current version, as its next attempt. With a result it does nothing, and if only words differ the attempt goes on. Default: `false`."}
        lookahead: {type: number, format: double, minimum: 0, maximum: 10, x-unit: seconds, x-default: 0, description: "How far past `now` the reply's `upcoming` goes. It changes nothing else. Default: `0`."}
        explain: {type: boolean, x-default: false, description: "Adds `picks` to the reply. Default: `false`."}
    EncounterStart:
      description: "How an encounter begins. In a group, each foe begins so. A number that is 0 reads as left out."
      type: object
      properties:
        playthrough: {type: string, maxLength: 200, description: "Identifies the saved game. Without it the encounter is a draft, and is never recorded."}
        encounter: {type: string, maxLength: 200, description: "This fight within the playthrough. Left out, it is the rule set's name. So give a second fight under the same rules its own."}
        players: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 64, description: "The roster, the host first. Left out, it is one player called `player`."}
        at: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, x-default: 0, description: "The game's clock at the start. Ignored under turns. Default: `0`."}
        boss_health: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "The boss's full health. Left out, it is the rule set's `boss.health`."}
        health_left: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "Starts the boss wounded, in every attempt. It is at most the full health; in a group, that of the strongest foe. Left out, the boss is unhurt."}
        phase: {type: integer, minimum: 0, maximum: 1000000, x-default: 1, description: "The boss's phase. Default: `1`."}
        flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, description: The flags that are already set.}
        variables: {type: array, items: {$ref: "#/components/schemas/VariableValue"}, maxItems: 1000, description: "Starting values in place of the rule set's, each brought within its variable's bounds. A name must be known, and listed once. In a group it goes to each foe that has it."}
        seed: {type: string, maxLength: 200, description: "Decides the rolls for endings and picks. Left out, it is `PLAYTHROUGH/ENCOUNTER`; with no playthrough, the server picks one. A fight that starts under a new playthrough, as after loading a save, therefore has new luck unless it gives a seed. In a document's tests, the seed is `test`."}
        owner: {type: string, maxLength: 200, description: "The player's account. It is kept with the record, so that the record can be found and erased."}
        payee: {type: string, maxLength: 200, description: "The lasting id of the saved game that is to be paid. The first write of an ending keeps it. It lasts through retries and upgrades, and has no part in any hash, seed or `resolution_id`."}
        story: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, maxItems: 10000, description: "What earlier endings have given. Counts of the same flag are added up. Left out or empty on the first call, it is the ledger's story of the playthrough, read afresh on each call. Beside a `state` with no result, it replaces that story."}

    StoryCount:
      description: How often a flag has been given.
      type: object
      required: [flag, count]
      properties:
        flag: {type: string, minLength: 1, maxLength: 200, description: "A story flag, or `result:spared`, `result:defeated`, `result:escaped` or `result:lost`."}
        count: {type: integer, minimum: 0, maximum: 1000000000, description: How often.}
    VariableValue:
      description: How a variable stands.
      type: object
      required: [name, value]
      properties:
        name: {type: string, minLength: 1, maxLength: 200, description: The variable's name.}
        value: {type: number, format: double, minimum: -1000000000000, maximum: 1000000000000, description: "Its value, to 3 decimals."}
    Event:
      description: Something that happened in the game. A number that is 0 reads as left out, except in `amount`.
      type: object
      required: [type]
      properties:
        at: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, description: "When. Left out, it is the previous event's time, or the state's. Ignored under turns."}
        type: {$ref: "#/components/schemas/EventType"}
        actor: {type: string, maxLength: 200, description: "Who did it. Left out, the host; a vote among several players needs it. Only a player who is connected and up can take an action, but `damage` and `finish` accept any actor, such as a turret."}
        name: {type: string, maxLength: 200, description: "The action taken, the flag set or cleared, or the variable set. Needed for `action`, `flag`, `unflag` and `set`."}
        source: {type: string, maxLength: 200, x-default: attack, description: "Where a `damage` or a `finish` came from: a key of the rule set's `damage`. Default: `attack`."}
        target: {type: string, maxLength: 200, description: "Who is harmed or healed: the boss, a protected actor or a player. Left out, the boss. In a group, any event may name a foe, or `all`; `damage`, `heal` and `finish` need a target, and the rest go to every foe without one. Failing an exact name, case, spaces, `_` and `-` do not matter. Harm to a protected actor or a player matters only to `protect`, and in a group it goes to every foe. An event for several foes skips those that have a result. `interrupt`, `resume`, `join`, `leave`, `down` and `retry` always go to every foe."}
        amount: {type: number, format: double, minimum: -1000000000000, maximum: 1000000000000, x-unit: hit points, description: "Damage done or health restored: left out, none. For an action it multiplies a chance by health and the change to a meter with `by_amount`, and is `amount` in formulas: left out, 1. An action that would be multiplied by 0 is rejected as `no_amount`. A `set` needs it, as the variable's new value. In any other event it is from 0 to 1,000,000,000."}
        flight: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, x-default: 0, description: "How long a shot was in the air. Ignored under turns. Default: `0`."}
        phase: {type: integer, minimum: 0, maximum: 1000000, description: "The new phase, from 1. Needed for that type."}
    EventType:
      description: |-
        What happened.

        - `action` has the effect of its `name`, and then counts toward the condition. Under turns, the action `end_turn` fires its triggers and then
          moves the clock.
        - `damage` takes health, and has the effect of its `source`. `heal` restores health, up to full. `finish` is a killing blow.
        - `spare` and `fight` are votes.
        - `phase` sets the phase, `flag` sets a flag and `unflag` clears one. `set` gives a variable a value.
        - `interrupt` stops every clock until a `resume`, even that of a foe's ending in a group. Actions and damage still count, and a delay of 0
          still ends at once. The clocks also stop while nobody is connected.
        - `join` is a player who arrives, returns or gets up, `leave` one who disconnects, and `down` one who falls. When all who are connected are
          down, the route fails, unless an ending by `party_down` ends the fight.
        - `retry` starts another attempt. Once an encounter has its result, it only moves it to `encounter-reset`, for good.
      type: string
      enum: [action, damage, heal, finish, spare, fight, phase, flag, interrupt, resume, leave, join, down, retry, unflag, set]
    Assists:
      description: What makes the route easier in this encounter. 0 leaves the rule set's own value.
      type: object
      required: [duration_scale, choice_scale, buffer]
      properties: &assists
        duration_scale: {type: number, format: double, minimum: 0, maximum: 1000, x-unit: multiplier, x-default: 0, description: "Multiplies restraint and protect times. Turns are rounded up. Default: `0`."}
        choice_scale: {type: number, format: double, minimum: 0, maximum: 1000, x-unit: multiplier, x-default: 0, description: "Multiplies the window of offers that open from now on. Default: `0`."}
        buffer: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, x-default: 0, description: "How early a spare may come and still count. Default: `0`."}
    AssistsInput:
      description: "`Assists` as a request gives them. They hold until the next ones replace all three."
      type: object
      additionalProperties: false
      properties: *assists
    EncounterState:
      description: "An encounter's snapshot. Keep it, and send it back whole. Times are on the game's clock unless noted, or count turns if `clock` says so, and are -1 where they do not apply. In a group, each route is under `foes`."
      type: object
      required: [rules, rules_hash, playthrough, encounter, now, status, attempt, progress, started_at, disqualifier, disqualified_by, disqualified_at, players, eligible, deadline, claimant, resolution_id, resolved_at, boss_health, result, rewards, story_flags, persisted, draft, phase, flags, interrupted, locked, assists, start_health, start_phase, clock, timer, nodes, milestones_passed, mechanics_hash, story_from_ledger, shut_again, last_reset, ending, pattern_start, seed, rolls, foes, owner, payee, story, story_gain, clock_turns, variables, drift_carry, spent_triggers, start_variables, start_health_left]
      properties: &state
        rules: {type: string, description: "The rule version, as `name@version`."}
        rules_hash: {type: string, minLength: 1, maxLength: 200, description: That version's content hash.}
        mechanics_hash: {type: string, maxLength: 200, description: "The same hash, less words for people, such as captions. The snapshot plays on under any version that has it, and keeps its old words where the server still has those."}
        playthrough: {type: string, maxLength: 200, description: "The saved game, or empty. A game may change it, to move the encounter to another."}
        encounter: {type: string, minLength: 1, maxLength: 200, description: The fight within the playthrough.}
        owner: {type: string, maxLength: 200, description: "The player's account, or empty. A game may change it."}
        payee: {type: string, maxLength: 200, description: "The saved game that is paid for the ending, or empty. A game may change it until the ending is recorded. Unless `record` is `none`, it is the record's, whatever was sent."}
        now: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, description: "How far the clock has run. Under turns, how many turns have ended."}
        status: {$ref: "#/components/schemas/EncounterStatus"}
        attempt: {type: integer, minimum: 1, maximum: 1000000000, description: Which attempt this is.}
        progress: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "How much of the condition is met. In a group, the foes' mean."}
        started_at: {type: number, format: double, minimum: -1, maximum: 10000000000, x-unit: seconds, description: When this run of tracking began.}
        disqualifier: {type: string, maxLength: 200, description: "What reset or shut the route, until it starts again: an action, a damage source, a trigger's name, `start`, `triggered`, `expired`, `refused`, `party_down`, `protected_down`, `locked`, `killed`, `escaped` or `lost`."}
        disqualified_by: {type: string, maxLength: 200, description: Who did that.}
        disqualified_at: {type: number, format: double, minimum: -1, maximum: 10000000000, x-unit: seconds, description: When.}
        last_reset: {type: string, maxLength: 200, description: "What last reset the route in this attempt. Unlike `disqualifier`, it outlasts the restart."}
        players: {type: array, items: {$ref: "#/components/schemas/Player"}, minItems: 1, maxItems: 64, description: The roster.}
        eligible: {type: array, items: {type: string}, description: "The players who may vote now. In a group, on any foe."}
        deadline: {type: number, format: double, minimum: -1, x-unit: seconds, description: "The last instant or turn at which the offer is open. In a group, the first of the foes' deadlines."}
        claimant: {type: string, maxLength: 200, description: "Who brought about the result. For an offer, it is whoever cast the last vote to spare. It is the host if the offer was automatic, or if an actor who is no player landed a last blow that the foe survived. In a group, it is that of the last foe to end."}
        resolution_id: {type: string, description: "The result's id. Grant rewards once for each, when `persisted` is true and `payee` names no other saved game."}
        resolved_at: {type: number, format: double, minimum: -1, maximum: 10000000000, x-unit: seconds, description: "When the result was decided. In a group, when the last foe's was."}
        boss_health: {type: number, format: double, minimum: 0, maximum: 16000000000, x-unit: hit points, description: "What the boss has left. In a group, the foes' sum."}
        result: {$ref: "#/components/schemas/EncounterResult"}
        ending: {type: string, maxLength: 200, description: "The named ending that gave the result, or empty. In a group, only one of the group's own."}
        rewards: {type: array, items: {type: string}, description: "What the result gives: up to 1,000 names. In a group, the foes' in order, with repeats."}
        story_flags: {type: array, items: {type: string}, description: "What the result tells later scenes: up to 1,000 names. In a group, the foes' in order, with repeats."}
        story_gain: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, maxItems: 1004, description: "What the result adds to the story: its story flags, and then `result:` with each foe's result. Empty until there is one."}
        persisted: {type: boolean, description: The result is in the ledger.}
        draft: {type: boolean, description: "The encounter has overrides or no playthrough, and is never recorded."}
        phase: {type: integer, minimum: 1, maximum: 1000000, description: "The boss's phase. In a group, the highest."}
        flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, description: The flags that are set.}
        variables: {type: array, items: {$ref: "#/components/schemas/VariableValue"}, maxItems: 64, description: "Each variable's value at `now`, in order of name. In a group they are under each foe."}
        story: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, maxItems: 1000, description: "The counts that the rules ask about, as of the last call or of the result."}
        story_from_ledger: {type: boolean, description: "The story is read from the ledger on each call, until one brings `start.story`."}
        interrupted: {type: boolean, description: "Timers are stopped until a `resume`."}
        locked: {type: boolean, description: "A `close` effect or `lock_when` has shut the route."}
        shut_again: {type: boolean, description: "Something else has since shut a route that `lock_when` did, so no change of story reopens it."}
        assists: {$ref: "#/components/schemas/Assists"}
        start_health: {type: number, format: double, minimum: 0.001, maximum: 16000000000, x-unit: hit points, description: "The boss's full health. In a group, the foes' sum."}
        start_health_left: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "The health that a retry restores, or 0 for full health."}
        start_phase: {type: integer, minimum: 1, maximum: 1000000, description: The phase that a retry restores.}
        start_variables: {type: array, items: {$ref: "#/components/schemas/VariableValue"}, maxItems: 1000, description: "The values that `start.variables` gave, which a retry restores."}
        clock:
          description: "The route's own clock: how many seconds this attempt has run, less interruptions. Only under rules with `clock: turns` is it the word `turns`. A request may then give any number in its place."
          oneOf:
            - {type: number, format: double, minimum: 0, x-unit: seconds}
            - {type: string, enum: [turns]}
        clock_turns: {type: integer, minimum: 0, maximum: 1000000000, description: "The route's own clock under turns, and otherwise 0."}
        timer: {type: number, format: double, minimum: -1, x-unit: seconds, description: "When the present status ends by itself, on the route's clock."}
        nodes: {type: array, items: {$ref: "#/components/schemas/NodeState"}, maxItems: 100, description: "One entry for each leaf of the condition while tracking, or while a met condition may lapse, and none otherwise."}
        drift_carry: {type: array, items: {type: integer, minimum: 0, maximum: 999}, maxItems: 64, description: "For each variable that drifts, the millionths that have not yet added up to a thousandth."}
        spent_triggers: {type: array, items: {type: integer, minimum: 0, maximum: 99}, maxItems: 100, description: "The triggers that cannot fire now, by their places from 0: each has had its `once`, or has no `by` and its check still holds."}
        milestones_passed: {type: integer, minimum: 0, maximum: 100, description: How many milestones this run of tracking has signalled.}
        pattern_start: {type: number, format: double, minimum: -1, x-unit: seconds, description: "When the pattern of attacks began, on the route's clock."}
        seed: {type: string, maxLength: 401, description: Decides the rolls for endings and picks. It may be empty if nothing is left to chance.}
        rolls: {type: integer, minimum: 0, maximum: 1000000000, description: "How many rolls have been made, across retries and foes. Roll n, from 1, is the die `ending` or `pick` of the seed `SEED/n`, as `RollLabel` defines dice. Foes roll in their order."}
        foes: {type: array, items: {$ref: "#/components/schemas/FoeState"}, maxItems: 16, description: "A group's foes, in order. Empty for a single boss."}
    EncounterStateInput:
      description: >-
        An `EncounterState` as a request gives it. One that an earlier release made lacks the fields added since. Its `rewards`, `story_flags`,
        `story_gain`, `resolution_id`, `eligible` and `deadline` are worked out afresh. The rest of it is trusted, as events are.
      type: object
      # For oapi-codegen, so that a reply's snapshot goes into the next request as it is.
      x-go-type: EncounterState
      required: [rules, rules_hash, playthrough, encounter, now, status, attempt, progress, started_at, disqualifier, disqualified_by, disqualified_at, players, eligible, deadline, claimant, resolution_id, resolved_at, boss_health, result, rewards, story_flags, persisted, draft, phase, flags, interrupted, locked, assists, start_health, start_phase, clock, timer, nodes, milestones_passed]
      properties: *state
    FoeState:
      description: "One foe of a group. Times are as in `EncounterState`."
      type: object
      required: [name, status, result, ending, boss_health, progress, started_at, disqualifier, disqualified_by, disqualified_at, last_reset, votes, eligible, deadline, claimant, resolved_at, phase, flags, shared_flags, locked, start_health, timer, nodes, milestones_passed, pattern_start]
      properties:
        name: {type: string, minLength: 1, maxLength: 200, description: "What an event's `target` calls it."}
        status: {$ref: "#/components/schemas/EncounterStatus"}
        result: {$ref: "#/components/schemas/EncounterResult"}
        ending: {type: string, maxLength: 200, description: "The named ending that gave its result, or empty."}
        ended_with_group: {type: boolean, description: "That ending is one of the group's own."}
        boss_health: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: What it has left.}
        progress: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: How much of its condition is met.}
        started_at: {type: number, format: double, minimum: -1, maximum: 10000000000, x-unit: seconds, description: When this run of tracking began.}
        disqualifier: {type: string, maxLength: 200, description: "What reset or shut its route, as in `EncounterState`."}
        disqualified_by: {type: string, maxLength: 200, description: Who did that.}
        disqualified_at: {type: number, format: double, minimum: -1, maximum: 10000000000, x-unit: seconds, description: When.}
        last_reset: {type: string, maxLength: 200, description: What last reset its route in this attempt.}
        votes: {type: array, items: {$ref: "#/components/schemas/FoeVote"}, maxItems: 64, description: "The votes and early spares on it, until it has a result."}
        eligible: {type: array, items: {type: string}, maxItems: 64, description: The players who may vote on it now.}
        deadline: {type: number, format: double, minimum: -1, x-unit: seconds, description: "The last instant or turn at which its offer is open."}
        claimant: {type: string, maxLength: 200, description: Who brought about its result.}
        resolved_at: {type: number, format: double, minimum: -1, maximum: 10000000000, x-unit: seconds, description: When its result was decided.}
        phase: {type: integer, minimum: 1, maximum: 1000000, description: Its phase.}
        flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, description: "The flags that the game or a trigger has set on it."}
        variables: {type: array, items: {$ref: "#/components/schemas/VariableValue"}, maxItems: 64, description: "The values of its variables, in order of name."}
        shared_flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, description: "The story flags of the other foes' results, which count as its flags until a retry. They arrive, and `alone` changes, only once an event has reached every foe. So one `spare` can take two foes who would each refuse if the other went first."}
        locked: {type: boolean, description: "A `close` effect or `lock_when` has shut its route."}
        shut_again: {type: boolean, description: "Something else has since shut a route that `lock_when` did, so no change of story reopens it."}
        start_health: {type: number, format: double, minimum: 0.001, maximum: 1000000000, x-unit: hit points, description: "Its full health."}
        timer: {type: number, format: double, minimum: -1, x-unit: seconds, description: "When its present status ends by itself, on the route's clock."}
        nodes: {type: array, items: {$ref: "#/components/schemas/NodeState"}, maxItems: 100, description: "One entry for each leaf of the condition while tracking, or while a met condition may lapse, and none otherwise."}
        drift_carry: {type: array, items: {type: integer, minimum: 0, maximum: 999}, maxItems: 64, description: "For each variable that drifts, the millionths that have not yet added up to a thousandth."}
        spent_triggers: {type: array, items: {type: integer, minimum: 0, maximum: 99}, maxItems: 100, description: "The triggers that cannot fire now, by their places from 0: each has had its `once`, or has no `by` and its check still holds."}
        milestones_passed: {type: integer, minimum: 0, maximum: 100, description: How many milestones this run of tracking has signalled.}
        pattern_start: {type: number, format: double, minimum: -1, x-unit: seconds, description: "When the pattern of attacks began, on the route's clock."}
    FoeVote:
      description: "A player's vote on one foe, or their early spare."
      type: object
      required: [player, vote, vote_order, buffered_at]
      properties:
        player: {type: string, minLength: 1, maxLength: 200, description: The player's name.}
        vote: {type: string, enum: ["", spare, fight], description: "The player's answer to the offer, or empty."}
        vote_order: {type: integer, minimum: 0, maximum: 64, description: "Higher for later votes, and 0 with none."}
        buffered_at: {type: number, format: double, minimum: -1, x-unit: seconds, description: "When an early spare was pressed, on the route's clock."}
    EncounterStatus:
      description: |-
        Where an encounter, or one foe, stands.

        - `unavailable`: the route has not opened.
        - `tracking`: progress toward the condition counts.
        - `reset`: progress was wiped. Tracking starts again `restart_after` after the last reset.
        - `condition-complete`: the condition is met, and the offer follows after `choice.delay`.
        - `choice-offered`: the offer is open, up to and including `deadline`.
        - `choice-committed`, `resolving`, `spared`: the result is `spared`, its ending plays, and the exit opens.
        - `failed`: the route is shut and the fight goes on, or the fight is over with a result other than `spared`.
        - `encounter-reset`: there was a `retry`.

        A group with no result is `choice-offered` if any foe is, and else `tracking`. With one, it is `resolving` until every foe's ending has
        played.
      type: string
      enum: [unavailable, tracking, reset, condition-complete, choice-offered, choice-committed, resolving, spared, failed, encounter-reset]
    EncounterResult:
      description: "How an encounter, or one foe's part in it, ended. Empty until it has. `lost` is the players' defeat, and `mixed` is for a group whose foes' results differ."
      type: string
      enum: ["", spared, defeated, escaped, mixed, lost]
    Player:
      description: "One member of the roster. In a group, their votes are under each foe."
      type: object
      required: [name, connected, down, vote, vote_order, buffered_at]
      properties:
        name: {type: string, minLength: 1, maxLength: 200, description: "The player's name, exactly as sent."}
        connected: {type: boolean, description: "False between a `leave` and a `join`."}
        down: {type: boolean, description: "True between a `down` and a `join`."}
        vote: {type: string, enum: ["", spare, fight], description: "The player's answer to the offer, or empty."}
        vote_order: {type: integer, minimum: 0, maximum: 64, description: "Higher for later votes, and 0 with none."}
        buffered_at: {type: number, format: double, minimum: -1, x-unit: seconds, description: "When an early spare was pressed, on the route's clock."}
    NodeState:
      description: The progress of one leaf of the condition.
      type: object
      required: [started, met, value, since, waiting]
      properties:
        started: {type: boolean, description: Its turn has come.}
        met: {type: boolean, description: "It is met. Only `holds` can stop being so."}
        value: {type: number, format: double, description: "Actions counted, steps taken or a meter's distance travelled, as of `since`."}
        since: {type: number, format: double, minimum: 0, x-unit: seconds, description: "A moment on the route's clock. While the whole condition is met, how long before its completion that was."}
        waiting: {type: boolean, description: "A count waits for its `once_per` action."}
    AdvanceReply:
      description: "The next snapshot, and what happened on the way to it."
      type: object
      required: [state, transitions, signals, rejected, cue, next_at, upcoming, record]
      properties:
        state: {$ref: "#/components/schemas/EncounterState"}
        transitions: {type: array, items: {$ref: "#/components/schemas/Transition"}, maxItems: 1000, description: "The statuses entered: the last 1,000."}
        signals: {type: array, items: {$ref: "#/components/schemas/Signal"}, description: "What to do or show, in order: the last 1,000 of each type."}
        rejected: {type: array, items: {$ref: "#/components/schemas/Rejection"}, description: The events that did nothing.}
        cue: {$ref: "#/components/schemas/Cue"}
        next_at: {type: number, format: double, minimum: -1, x-unit: seconds, description: "When to call again if nothing else happens, or -1 for never. Under turns it is always -1. For an offer's expiry, it is 1 ms after the deadline."}
        upcoming: {type: array, items: {$ref: "#/components/schemas/Signal"}, maxItems: 100, description: "The next signals that would come within `lookahead` if no event did. It stops before the instant at which a boss or a foe would get a result."}
        picks: {type: array, items: {$ref: "#/components/schemas/Picked"}, maxItems: 1000, description: "The first 1,000 choices that triggers made, if there were any and the request had `explain`."}
        record: {$ref: "#/components/schemas/RecordStanding"}
    Picked:
      description: A choice that a trigger made.
      type: object
      required: [at, foe, trigger, entry]
      properties:
        at: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, description: When.}
        foe: {type: string, maxLength: 200, description: "The foe of a group whose trigger it is, or empty."}
        trigger: {type: integer, minimum: 0, maximum: 99, description: "Its place in `triggers`, from 0."}
        entry: {type: integer, minimum: 0, maximum: 99, description: "The place in its `pick` of the entry that was chosen, from 0."}
    RecordStanding:
      description: |-
        What the call met in the ledger.

        - `none`: there is no record, or the ledger was not asked.
        - `written`: this call made the record.
        - `found`: it was there, and this call agrees with it.
        - `overruled`: it was there, and this snapshot is behind or ended otherwise, as after an old save, a rollback or another machine's call. The
          reply holds the recorded ending, and rejects every event.

        A group has no record until every foe has a result.
      type: string
      enum: [none, written, found, overruled]
    Transition:
      description: A status that was entered.
      type: object
      required: [at, status, cause, foe]
      properties:
        at: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, description: When.}
        status: {$ref: "#/components/schemas/EncounterStatus"}
        cause: {type: string, description: "What brought it about, such as an action, a named ending, `upgraded`, `story_changed`, or `lapsed` when a met condition stops holding."}
        foe: {type: string, maxLength: 200, description: "The foe of a group that it is about. Empty for the encounter as a whole."}
    StepCount:
      description: "How often a status was entered for one cause, over many fights. A list of them goes by foe, then along the route, then by cause."
      type: object
      required: [status, cause, count]
      properties:
        status: {$ref: "#/components/schemas/EncounterStatus"}
        cause: {type: string, description: "As in a transition."}
        foe: {type: string, maxLength: 200, description: "The foe of a group that it is about. Absent for the encounter as a whole."}
        count: {type: integer, format: int64, minimum: 1, description: How many times.}
    Signal:
      description: Something for the engine to do or show.
      type: object
      required: [at, type, name, key, caption, sound, foe]
      properties:
        at: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, description: When.}
        type: {$ref: "#/components/schemas/SignalType"}
        name: {type: string, description: "The status, milestone, attack or ending, what a trigger says, or empty."}
        key: {type: string, description: "A stable key for translating `caption`."}
        caption: {type: string, description: "Text for the player, or empty."}
        sound: {type: string, description: "Which sound to play, such as `reset`, `offer`, `lock`, `spared`, `defeated`, `escaped`, `mixed` or `lost`, or empty."}
        foe: {type: string, maxLength: 200, description: "The foe of a group that it is about. Empty for the encounter as a whole."}
    SignalType:
      description: >-
        What a signal asks for. `ending_failed` is an ending's roll that was lost, and `say` is a trigger's cue for dialogue. In a group,
        `stop_attacks` and the two after it come for each foe as it ends, and then for the group; only the group opens the exit, and not if any result
        is `lost`. `stop_attacks`, `settle_projectiles` and `cancel_callbacks` come with any result. `open_exit` comes at the status `spared` or on an
        escape, and for a group unless its result is `defeated`.
      type: string
      enum: [status, milestone, boss_attack, boss_attack_end, stop_attacks, settle_projectiles, cancel_callbacks, open_exit, ending_failed, say]
    Rejection:
      description: An event that did nothing. The call still succeeds.
      type: object
      required: [index, code, message]
      properties:
        index: {type: integer, format: int64, minimum: 0, description: "Its place in `events`, from 0."}
        code: {$ref: "#/components/schemas/RejectionCode"}
        message: {type: string, description: "Why, in words."}
    RejectionCode:
      description: |-
        Why an event did nothing. Where several codes apply, the first in this list is given, except that a group gives `unknown_target` second.

        - `already_resolved`: it came after a result.
        - `interrupted`: it is a vote, or an action that would end the fight, during an interruption.
        - `not_eligible`: its player is unknown, away or down, or has no say; or it is a vote with no `actor` among several players.
        - `not_offered`: it is a vote outside the offer that is neither buffered nor counted by the condition. `repeated`: it is a second vote.
        - `unknown_action`, `unknown_source`, `unknown_target`, `unknown_variable`: the rules lack its name. The message suggests the nearest.
        - `no_amount`: it is an action whose `amount` of 0 would multiply a chance or a meter's change. A trigger takes 0 as a value.
        - `no_retries_left`: it would exceed `retry.attempts`. `limit_reached`: it would exceed 64 players or 1,000 flags.

        An event for several foes is rejected only if all of them reject it, and then with the first one's code.
      type: string
      enum: [already_resolved, interrupted, not_eligible, not_offered, repeated, no_retries_left, unknown_action, unknown_source, limit_reached, unknown_target, no_amount, unknown_variable]
    Cue:
      description: "The present, as a player should see it."
      type: object
      required: [caption, key, shape, marker, hint, hint_parts, stakes, progress_per_second, endings, foes]
      properties:
        caption: {type: string, description: Text for the player.}
        key: {type: string, description: "A stable key for translating `caption`."}
        shape: {type: string, description: "Tells statuses apart without colour: `dot`, `ring`, `broken_ring`, `full_ring`, `diamond`, `full_diamond`, `star`, `cross` or `arrow`; and the results `square` (defeated), `chevron` (escaped), `half_star` (mixed) and `triangle` (lost)."}
        marker: {type: boolean, description: True while someone may commit.}
        hint: {type: string, description: "For the player: what to do, what broke the route, or who decides."}
        hint_parts: {type: array, items: {$ref: "#/components/schemas/HintPart"}, description: "The same hint, in order, for translation."}
        stakes: {$ref: "#/components/schemas/Stakes"}
        progress_per_second: {type: number, format: double, description: "Lets a game animate its meter between calls. Under turns it is 0."}
        endings: {type: array, items: {$ref: "#/components/schemas/OpenEnding"}, maxItems: 1700, description: "The endings that some player's action would take now, less hidden ones: up to 100 for each foe, and for a group itself."}
        foes: {type: array, items: {$ref: "#/components/schemas/FoeCue"}, maxItems: 16, description: "A group's foes, in order. Empty for a single boss."}
    FoeCue:
      description: "One foe of a group, as a player should see it."
      type: object
      required: [foe, caption, key, shape, marker, hint, hint_parts, stakes, progress_per_second]
      properties:
        foe: {type: string, maxLength: 200, description: Its name.}
        caption: {type: string, description: Text for the player.}
        key: {type: string, description: "A stable key for translating `caption`."}
        shape: {type: string, description: "As in `Cue`."}
        marker: {type: boolean, description: True while someone may commit to sparing it.}
        hint: {type: string, description: "For the player: what to do, what broke its route, or who decides."}
        hint_parts: {type: array, items: {$ref: "#/components/schemas/HintPart"}, description: "The same hint, in order, for translation."}
        stakes: {$ref: "#/components/schemas/Stakes"}
        progress_per_second: {type: number, format: double, description: "Lets a game animate its meter between calls. Under turns it is 0."}
    HintPart:
      description: |-
        A sentence or a clause of a hint. `rulesd strings` lists what `text`, `words`, `joins` and `frame` can hold, for translation.

        To word a hint, take each part in turn:

        - Translate each of `words`. For an empty one, take its entry in `values` as it is.
        - If there are `joins`, translate them, and make one list of the last words.
        - Put the words into the translated `text`.
        - Add that to the hint so far, with the translated `frame`.

        A game can instead keep its own text for each `key`, and fill in `values`. The notes of `rulesd strings` give every key and its values. A key
        keeps its meaning, but the English may change and keys may be added. For a key that you lack, show `hint`.
      type: object
      required: [key, values, text, words, joins, frame]
      properties:
        key: {type: string, description: "A stable key for translating it, such as `hint.count`."}
        values: {type: array, items: {type: string}, description: "What fills it in: numbers, and names as the rules and the game spell them."}
        text: {type: string, description: "The English phrase, in which `{0}` stands for the first value. A list counts as one value."}
        words: {type: array, items: {type: string}, description: "The English for each of `values`. It is empty for a number or a player's name, which is shown as it is."}
        joins: {type: array, items: {type: string}, description: "Patterns that make one list of the last values. Each adds the next value, `{1}`, to the list so far, `{0}`."}
        frame: {type: string, description: "The pattern that adds the phrase, `{1}`, to the hint so far, `{0}`, with any space and full stop."}
    OpenEnding:
      description: What players may know of an ending beforehand.
      type: object
      required: [name, by, result, chance, rewards, consequence, foe]
      properties:
        name: {type: string, maxLength: 200, description: Its name.}
        by: {type: string, maxLength: 200, description: The action that takes it.}
        result: {$ref: "#/components/schemas/EncounterResult"}
        chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "That the action succeeds now, with an `amount` of 1."}
        rewards: {type: array, items: {type: string}, maxItems: 1000, description: Its rewards.}
        consequence: {type: string, maxLength: 1000, description: A sentence for the player.}
        foe: {type: string, maxLength: 200, description: "The foe of a group whose ending it is. Empty for a boss's, or a group's own."}
    Stakes:
      description: >-
        What the host's spare, or ordinary killing blow, would give now, as if there were no hidden endings. A group's has its rewards if every foe
        that is left were spared, or killed. An ending by `kill` counts only if it defeats.
      type: object
      required: [spared, defeated]
      properties:
        spared: {$ref: "#/components/schemas/Stake"}
        defeated: {$ref: "#/components/schemas/Stake"}
    Stake:
      description: What players may know of a result beforehand.
      type: object
      required: [rewards, consequence]
      properties:
        rewards: {type: array, items: {type: string}, description: Its rewards.}
        consequence: {type: string, description: A sentence for the player.}

    # Campaigns
    ProgressRequest:
      description: "A campaign, by `rules` or `document`, and a game's past: a `playthrough`, or else `story` and `endings`. With no past, it is a new game."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The campaign.}
        document: {type: string, description: "The text of an unpublished campaign, in place of `rules`. Its fights' rule sets must be published."}
        overrides: {$ref: "#/components/schemas/CampaignPatch"}
        playthrough: {type: string, maxLength: 200, description: "Takes the past from the ledger. Not allowed with `story` or `endings`."}
        story: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, maxItems: 10000, description: "What the endings have given. Left out or empty, it is the sum of their `story_gain`."}
        endings: {type: array, items: {$ref: "#/components/schemas/PastEnding"}, maxItems: 20000, description: "The encounters that have ended, in any order. One that is of no fight in the campaign counts only in the story."}
    PastEnding:
      description: "How one encounter ended. A `StoryEnding` may be sent as it is."
      type: object
      required: [encounter, result]
      properties:
        encounter: {type: string, minLength: 1, maxLength: 200, description: "A fight's name, or for a later meeting `NAME#2`, `NAME#3` and so on."}
        result: {$ref: "#/components/schemas/EncounterResult"}
        story_gain: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, maxItems: 10000, description: "What it added to the story. It counts only if the request has no `story`. Left out, it is one of the flag of its result, such as `result:defeated`."}
        rules: {type: string, description: Ignored.}
        ending: {type: string, description: Ignored.}
        resolution_id: {type: string, description: Ignored.}
        payee: {type: string, description: Ignored.}
    ProgressReply:
      description: Where a game stands in a campaign.
      type: object
      required: [rules, open, over, ending, caption]
      properties:
        rules: {type: string, description: "The campaign, as `name@version`."}
        open: {type: array, items: {$ref: "#/components/schemas/OpenFight"}, maxItems: 1000, description: "The fights that can be had now, in the document's order. Empty once the game is over."}
        over: {type: boolean, description: Every fight that is not optional has been passed.}
        ending: {type: string, maxLength: 200, description: "The first of the campaign's endings that holds. Empty until the game is over, and if none does."}
        caption: {type: string, maxLength: 1000, description: "That ending's text for the player, or empty."}
    OpenFight:
      description: A fight that can be had now.
      type: object
      required: [name, rules, encounter]
      properties:
        name: {type: string, maxLength: 200, description: Its name in the campaign.}
        rules: {type: string, description: The rule set to start it with.}
        encounter: {type: string, description: "The id to start it under: the first of `NAME`, `NAME#2`, `NAME#3` and so on that has not ended."}

    # The ledger
    Resolution:
      description: A record of the ledger. It never changes, but may be erased.
      type: object
      required: [resolution_id, kind, rules, result, recorded_at, request, reply]
      properties:
        resolution_id: {type: string, description: The record's id.}
        kind: {$ref: "#/components/schemas/RecordKind"}
        rules: {type: string, description: "The rule version, as `name@version`."}
        result: {$ref: "#/components/schemas/RecordResult"}
        recorded_at: {type: string, format: date-time, description: When it was written.}
        playthrough: {type: string, description: "An encounter's saved game, or that of a strike or a round which named one."}
        owner: {type: string, maxLength: 200, description: "The player's account, if the game gave one. For a play key, or another player's token, it is left out, and is empty in `request` and `reply`."}
        encounter: {type: string, description: An encounter's name.}
        ending: {type: string, maxLength: 200, description: "An encounter's named ending, or empty. Those of a group's foes are in its reply, under `state.foes`."}
        claimant: {type: string, description: Who ended an encounter.}
        boss_health: {type: number, format: double, minimum: 0, maximum: 16000000000, x-unit: hit points, description: "What an encounter's boss had left, or its foes together."}
        rewards: {type: array, items: {type: string}, description: An encounter's rewards.}
        story_flags: {type: array, items: {type: string}, description: An encounter's story flags.}
        request: {type: object, additionalProperties: true, description: "The deciding `StrikeRequest`, `RoundRequest` or `AdvanceRequest`, in clean form."}
        reply: {type: object, additionalProperties: true, description: "The `StrikeReply`, `RoundReply` or `AdvanceReply` that it got, with the fields of the release that wrote it. If an ending's request or reply was over 7,000 bytes, it may have `abridged: true`: it then keeps no attack signals, and the last 24 entries of each list. The request then keeps only 7,000 bytes of the events that came after the result."}
    RecordKind:
      description: What a record is of.
      type: string
      enum: [strike, encounter, round]
    RecordResult:
      description: "How an encounter ended, the status of a strike's target, or the worst among a round's targets."
      type: string
      enum: [spared, defeated, standing, downed, dead, escaped, mixed, lost]
    Playthrough:
      description: How the encounters of a saved game ended.
      type: object
      required: [resolutions, story_flags, next_cursor]
      properties:
        resolutions: {type: array, items: {$ref: "#/components/schemas/Resolution"}, description: In the order of recording.}
        story_flags: {type: array, items: {type: string}, description: "Each flag of those endings, once."}
        next_cursor: {type: string, description: "The next page's `cursor`, or empty if no ending follows these."}
    PlaythroughStory:
      description: What the ledger has of a saved game.
      type: object
      required: [story, endings]
      properties:
        story: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, description: "The sum of the endings' gains, with flags in the order in which they first appear."}
        endings: {type: array, items: {$ref: "#/components/schemas/StoryEnding"}, description: "Every ending, in the order of recording."}
    StoryEnding:
      description: How one encounter ended.
      type: object
      required: [encounter, rules, result, ending, resolution_id]
      properties:
        encounter: {type: string, description: The fight within the playthrough.}
        rules: {type: string, description: "The rule version, as `name@version`."}
        result: {$ref: "#/components/schemas/EncounterResult"}
        ending: {type: string, maxLength: 200, description: "The named ending that gave the result, or empty."}
        resolution_id: {type: string, description: The record's id.}
        payee: {type: string, maxLength: 200, description: "The saved game that is paid for it, or empty if the record names none. The server always sends it."}
        story_gain: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, maxItems: 1004, description: "What it added to the story. The server always sends it."}
    Erasure:
      description: What was erased.
      type: object
      required: [erased]
      properties:
        erased: {type: integer, format: int64, minimum: 0, description: How many records.}
    ResolutionPage:
      description: One page of records.
      type: object
      required: [resolutions, next_cursor]
      properties:
        resolutions: {type: array, items: {$ref: "#/components/schemas/Resolution"}, maxItems: 1000, description: Newest first.}
        next_cursor: {type: string, description: "The next page's `cursor`, or empty on the last."}
    Steps:
      description: The steps of real play. A list of steps has at most one entry for each foe, status and cause that the rules have.
      type: object
      required: [rules, steps, versions]
      properties:
        rules: {type: string, description: "The name, or the version, that was asked for."}
        steps: {type: array, items: {$ref: "#/components/schemas/StepCount"}, description: "All of `versions`, added up."}
        versions: {type: array, items: {$ref: "#/components/schemas/VersionSteps"}, description: "Each version that was played, oldest first."}
    VersionSteps:
      description: The steps under one version.
      type: object
      required: [version, steps]
      properties:
        version: {type: string, description: "The version that played them, which after an upgrade is the new one."}
        steps: {type: array, items: {$ref: "#/components/schemas/StepCount"}, description: Its counts.}
    Stats:
      description: Outcomes by rule version.
      type: object
      required: [versions]
      properties:
        versions: {type: array, items: {$ref: "#/components/schemas/VersionStats"}, description: "Each version that has records, once for each kind."}
    VersionStats:
      description: One version's records of one kind.
      type: object
      required: [rules, kind, records, results]
      properties:
        rules: {type: string, description: "The rule version, as `name@version`."}
        kind: {$ref: "#/components/schemas/RecordKind"}
        records: {type: integer, format: int64, minimum: 0, description: How many it has.}
        results: {type: array, items: {$ref: "#/components/schemas/ResultCount"}, description: "The same, by result."}
    ResultCount:
      description: The records with one result.
      type: object
      required: [result, records]
      properties:
        result: {$ref: "#/components/schemas/RecordResult"}
        records: {type: integer, format: int64, minimum: 0, description: How many.}

    # Rule sets
    RuleSetList:
      description: Every rule set.
      type: object
      required: [rules]
      properties:
        rules: {type: array, items: {$ref: "#/components/schemas/RuleSet"}, description: The built-in ones first.}
    RuleSet:
      description: What a rule set's versions share.
      type: object
      required: [name, system, current, builtin]
      properties:
        name: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: Its name.}
        system: {$ref: "#/components/schemas/System"}
        current: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: The version that the name alone stands for.}
        builtin: {type: boolean, description: "It ships with rulesd. A database that already holds a set named `rimworld` keeps its own, and a document that extends it gets a note. To publish such a set to a new database, rename it."}
    System:
      description: "What a rule set referees: a kind of combat, or a whole game."
      type: string
      enum: [mercy, pacifist, campaign]
    RuleSetVersions:
      description: A rule set and its versions.
      type: object
      required: [name, system, current, builtin, versions]
      properties:
        name: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: Its name.}
        system: {$ref: "#/components/schemas/System"}
        current: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: The version that the name alone stands for.}
        builtin: {type: boolean, description: It ships with rulesd.}
        versions: {type: array, items: {$ref: "#/components/schemas/RuleVersion"}, description: Oldest first.}
    RuleVersion:
      description: One version of a rule set.
      type: object
      required: [version, hash, current]
      properties:
        version: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: The version.}
        hash: {type: string, description: Its content hash.}
        current: {type: boolean, description: The name alone stands for it.}
        published_at: {type: string, format: date-time, description: When it was stored. A built-in version has none.}
    RuleSource:
      description: >-
        A rule document as its author writes it, with `mercy`, `pacifist`, `campaign` or just `extends`. A fetched `RuleDocument` is one too. In a
        section, `0`, `false` and empty are ordinary values. A YAML key with nothing after it changes nothing, and gets a note.
      type: object
      additionalProperties: false
      required: [name]
      properties:
        $schema: {type: string, description: "For editors: the address of `/rules.schema.json`."}
        name: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: The rule set's name.}
        version:
          type: string
          pattern: "^[a-z0-9][a-z0-9._-]{0,63}$"
          description: "Text, so 1.10 is not 1.1; never `current`. Left out, it is the next whole number, unless the newest version has this content."
        description: {type: string, description: "What the rule set is for, in up to 1,000 bytes."}
        extends: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The rule set to start from. Its tests are not inherited.}
        mercy: {$ref: "#/components/schemas/MercyPatch"}
        pacifist: {$ref: "#/components/schemas/PacifistPatch"}
        campaign: {$ref: "#/components/schemas/CampaignPatch"}
        tests: {type: array, items: {$ref: "#/components/schemas/RuleTest"}, maxItems: 1000, description: A failing test refuses the version.}
    MercyPatch:
      description: "Any part of `MercyRules`, laid over a rule set: maps merge, lists replace, and null deletes."
      type: object
      additionalProperties: true
      x-patch-of: MercyRules
    PacifistPatch:
      description: "Any part of `PacifistRules`, laid over a rule set: maps merge; lists, `condition`, `lock_when` and `requires.when` replace; and null deletes."
      type: object
      additionalProperties: true
      x-patch-of: PacifistRules
    CampaignPatch:
      description: "Any part of `CampaignRules`, laid over a campaign. Each list replaces the campaign's whole."
      type: object
      additionalProperties: true
      x-patch-of: CampaignRules
    RuleTest:
      description: "A request, and a part of the reply that it must get."
      type: object
      required: [name, expect]
      properties:
        name: {type: string, maxLength: 200, description: What the test shows.}
        request: {type: object, additionalProperties: true, description: "A `StrikeRequest` for a mercy set, an `AdvanceRequest` for a pacifist one, a `ProgressRequest` for a campaign. Leave its `rules` out. With no seed, it gets a fixed one."}
        expect: {type: object, additionalProperties: true, description: "The fields that the reply must have. Others may be anything. A list matches one of the same length, item by item."}
    RuleDocument:
      description: "One whole version, with defaults and `extends` filled in. It has exactly one of `mercy`, `pacifist` and `campaign`."
      type: object
      required: [name, version, tests]
      properties:
        name: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: The rule set's name.}
        version: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: The version.}
        description: {type: string, description: What the rule set is for.}
        mercy: {$ref: "#/components/schemas/MercyRules"}
        pacifist: {$ref: "#/components/schemas/PacifistRules"}
        campaign: {$ref: "#/components/schemas/CampaignRules"}
        tests: {type: array, items: {$ref: "#/components/schemas/RuleTest"}, description: The tests that it was published with.}
    Publication:
      description: "What publishing did, or would do. Only a dry run gives `document`, and `diff` if there is a version to compare with."
      type: object
      required: [rules, hash, current, created, tests_passed, notes]
      properties:
        rules: {type: string, description: "The rule version, as `name@version`."}
        hash: {type: string, description: Its content hash.}
        current: {type: boolean, description: The name alone stands for it.}
        created: {type: boolean, description: This call stored it.}
        tests_passed: {type: integer, format: int64, minimum: 0, description: How many of its tests ran and passed.}
        notes: {type: array, items: {type: string}, description: "What its author should know, such as why publishing would be refused."}
        document: {$ref: "#/components/schemas/RuleDocument"}
        diff: {$ref: "#/components/schemas/Diff"}
    PromoteRequest:
      description: The version to make current.
      type: object
      additionalProperties: false
      required: [version]
      properties:
        version: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}$", description: "A stored version, newer or older."}
    Promotion:
      description: A rule set's new current version.
      type: object
      required: [rules, hash, current]
      properties:
        rules: {type: string, description: "The rule version, as `name@version`."}
        hash: {type: string, description: Its content hash.}
        current: {type: boolean, description: Always true.}
    Diff:
      description: How two versions differ.
      type: object
      required: [from, to, changes]
      properties:
        from: {type: string, description: The old version.}
        to: {type: string, description: The new version.}
        changes: {type: array, items: {$ref: "#/components/schemas/ParameterChange"}, description: Each parameter that differs.}
    ParameterChange:
      description: A parameter that differs.
      type: object
      required: [parameter, from, to]
      properties:
        parameter: {type: string, description: "Its place in the section, such as `kinds.human.damage_cap`. An item of a list goes by its id, an ending, a foe or a fight by its name, and any other by its index. Triggers and picks are first lined up by what they hold."}
        from: {description: "The old value, or null if there was none."}
        to: {description: "The new value, or null if there is none."}

    # Mercy parameters
    MercyRules:
      description: |-
        The `mercy` section of a rule set.

        The mod Mineuchi leaves some things open, and these are rulesd's own choices. The accuracy penalty multiplies. Mercy disregards a called part,
        and does not strike the downed. Feet and toes are mobility parts. The cap comes after armor. Suppression goes by the pain before the blow, and
        fades in whole steps whose wait starts again on any rise.

        In the built-in `mineuchi@1.0.0`, spill stands for the poorer protection that animals and mechanoids had. The notes of 1.0.2 mention a boost
        for skilled pawns with no figure, and it is not modelled.
      type: object
      required: [drafted_only, force_blunt, accuracy, targeting, preserve, suppression, kinds, host, bodies, weapons]
      properties:
        drafted_only: {type: boolean, default: true, description: Mercy applies only to drafted attackers.}
        force_blunt: {type: boolean, default: true, description: "Mercy looks for a blunt tool, on the weapon and then on the body. With none, it takes the ordinary tool and is still a mercy strike. A ranged weapon that has tools keeps to them. Of equal tools, the first listed is used."}
        allow_ranged: {type: boolean, x-default: false, description: "Mercy applies to ranged weapons too, but never to explosives. It is meant for less-lethal ammunition. Default: `false`."}
        accuracy: {$ref: "#/components/schemas/AccuracyRules"}
        targeting: {$ref: "#/components/schemas/TargetingRules"}
        preserve: {$ref: "#/components/schemas/PreserveRules"}
        suppression: {$ref: "#/components/schemas/SuppressionRules"}
        kinds: {type: object, additionalProperties: {$ref: "#/components/schemas/Kind"}, description: "Classes of target, by name. Left out with no `extends`, those of `mineuchi@1.1.0`; with no `bodies` either, they merge over those."}
        host: {$ref: "#/components/schemas/HostRules"}
        bodies: {type: object, additionalProperties: {$ref: "#/components/schemas/Body"}, description: "The bodies that requests can name. Left out with no `extends`, those of `mineuchi@1.1.0`."}
        weapons: {type: object, additionalProperties: {$ref: "#/components/schemas/Weapon"}, description: "The weapons that requests can name. Left out with no `extends`, those of `mineuchi@1.1.0`."}
        anatomies: {type: object, additionalProperties: {type: array, items: {$ref: "#/components/schemas/Part"}, minItems: 1, maxItems: 1000}, description: "Trees of parts that several bodies can share, by name."}
        materials: {type: object, additionalProperties: {$ref: "#/components/schemas/Material"}, description: "What a weapon can be made of, by name."}
        qualities: {type: object, additionalProperties: {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier}, description: "What each quality multiplies a weapon's power by."}
        apparel: {type: object, additionalProperties: {$ref: "#/components/schemas/Garment"}, description: The garments that requests can name.}
        added_parts: {type: object, additionalProperties: {$ref: "#/components/schemas/AddedPartType"}, description: The bionics and prostheses that requests can name.}
    AccuracyRules:
      description: >-
        What holding back costs in chance to hit. The chance is the base from `host.hit_curve`, less the penalty as `mode` says, × `aim.accuracy`. The
        penalty never goes under 0.
      type: object
      required: [penalty, relief_per_melee, mode, ignores_aim]
      properties:
        penalty: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.4, description: The penalty at melee 0.}
        relief_per_melee: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.015, description: What each level of melee takes off the penalty.}
        mode: {type: string, enum: [multiply, subtract], default: multiply, description: "Whether the base chance is multiplied by 1 − penalty, or has the penalty subtracted."}
        ignores_aim: {type: boolean, default: true, description: A mercy strike does not pay for a called shot.}
    TargetingRules:
      description: >-
        Where a mercy strike lands. A safe part is an outside one. Neither it nor any part below it is vital or in a `vital_group`, and no part above
        it is vital, except the root. A blow that does not go for a mobility part, or finds no safe one, goes to any safe part.
      type: object
      required: [mobility, healthiest, skip_last_hp, fallback]
      properties:
        mobility: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.67, description: The chance of going for a safe mobility part.}
        healthiest: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.5, description: "The chance, then, of choosing the one with the most hit points. On a tie it is the first. Otherwise the blow goes to any safe mobility part."}
        skip_last_hp: {type: boolean, default: true, description: A part with 1 HP or less is not safe.}
        skip_digits: {type: boolean, x-default: false, description: "The mobility pick leaves out digits, such as toes. They stay safe parts. Default: `false`."}
        fallback: {type: string, enum: [random, core], default: random, description: "With no safe part left: any part, or the root. `random` takes any part over 1 HP, organs too, or failing that any part. So a mechanoid with no limbs cannot be downed alive."}
    PreserveRules:
      description: "The chance that a part is left at 1 HP and not destroyed. A part that had less keeps what it had."
      type: object
      required: [base, per_melee]
      properties:
        base: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.5, description: The chance at melee 0.}
        per_melee: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.02, description: What each level of melee adds.}
    SuppressionRules:
      description: "The harmless way down, which builds with blows and fades with time. Only a mercy hit that leaves a suppressible target alive can add to it."
      type: object
      required: [chance_per_melee, chance_per_pain, pain_after_hit, gain_per_melee, bonus_per_melee, step, consciousness_per_step, max, down_at, hours_per_step]
      properties:
        chance_per_melee: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.01, description: "The chance to suppress, for each level of melee."}
        chance_per_pain: {type: number, format: double, minimum: 0, maximum: 10, x-unit: multiplier, default: 0.75, description: "Multiplies the target's pain, which is added to that chance."}
        pain_after_hit: {type: boolean, default: false, description: That pain includes this blow's.}
        gain_per_melee: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.01, description: "The least gain, for each level of melee."}
        bonus_per_melee: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.02, description: "The most that luck adds to the gain, for each level of melee."}
        step: {type: number, format: double, minimum: 0.000001, maximum: 1, x-unit: fraction, default: 0.1, description: The size of the steps in which suppression fades and dulls consciousness.}
        consciousness_per_step: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.15, description: What each whole step takes from consciousness.}
        max: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.6, description: Where suppression stops. 0 turns it off.}
        down_at: {type: number, format: double, minimum: 0.000001, maximum: 1, x-unit: fraction, default: 0.6, description: "The suppression at which a target collapses safely. RimWorld downs anyone whose consciousness is under 0.30, which by default happens at 0.5."}
        hours_per_step: {type: number, format: double, minimum: 0.001, maximum: 10000000000, x-unit: hours, default: 2, description: "How long one step takes to fade. While suppression remains, odd hours wait in the target's `decay_hours`, so it does not matter how a game divides its calls. Any rise sets those to 0."}
    Kind:
      description: "How mercy treats a class of targets, such as animals."
      type: object
      required: [suppressible, flesh, spill]
      properties:
        damage_cap: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "The most that a mercy strike's tool takes. Left out, there is no cap."}
        suppressible: {type: boolean, default: false, description: It can be suppressed.}
        flesh: {type: boolean, default: false, description: It feels pain and bleeds.}
        spill: {type: boolean, default: false, description: "Even under mercy, damage left over from a destroyed part climbs to its parent."}
        death_on_downed: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0, description: "The chance of dying in a fall by pain or mobility, where it is greater than the request's. Default: `0`."}
    HostRules:
      description: A simplified stand-in for the game's own combat.
      type: object
      required: [hit_curve, variance_low, variance_high, penetration_per_power, pain_per_hp, bleeding_per_hp, down_at_pain, down_at_moving, clear_headed_pain, consciousness_floor, useless_at, digit_share, limbs_needed]
      properties:
        hit_curve:
          type: array
          items: {$ref: "#/components/schemas/CurvePoint"}
          minItems: 1
          maxItems: 100
          default: [{melee: 0, chance: 0.5}, {melee: 10, chance: 0.8}, {melee: 20, chance: 0.9}, {melee: 40, chance: 0.96}, {melee: 60, chance: 0.98}]
          description: "The base chance to hit, by rising skill, with straight lines between."
        variance_low: {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier, default: 0.8, description: "The weakest blow, as a multiple of the tool's power."}
        variance_high: {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier, default: 1.2, description: "The strongest blow. At least `variance_low`."}
        penetration_per_power: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.015, description: The armor that each point of a tool's power cancels.}
        pain_per_hp: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.0125, description: "Pain for each hit point lost, at health scale 1. The blow, its spill and extra damage all count. Pain stops at 1."}
        bleeding_per_hp: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.06, description: "Bleeding for each hit point lost to a sharp tool, at health scale 1. The blow and its spill count. Bleeding stops at 10⁹."}
        bleeding_per_lost_hp: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0, description: "Bleeding for each maximum hit point of an outside part that is destroyed, at health scale 1. It applies whatever destroyed the part. Parts that go with their parent add nothing. Default: `0`."}
        down_at_pain: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.8, description: The pain at which a target falls.}
        down_at_moving: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.15, description: "The `moving` at or under which a target falls."}
        clear_headed_pain: {type: number, format: double, minimum: 0, maximum: 0.999999, x-unit: fraction, default: 0.1, description: The pain above which consciousness starts to fall.}
        consciousness_floor: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.6, description: "The consciousness left at full pain. It falls to this in a straight line."}
        useless_at: {type: number, format: double, minimum: 0, maximum: 0.999999, x-unit: fraction, default: 0.1, description: "The share of its hit points at which a part stops working. From there it rises in a straight line, to 1 when the part is whole."}
        digit_share: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.4, description: "How much of a limb's work its digits do. A limb works as itself × its segments × (1 − this + this × the mean of its digits, if any)."}
        limbs_needed: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, default: 0.5, description: The share of its limbs that a body needs to move at all.}
        dead_at_injuries: {type: number, format: double, minimum: 0.001, maximum: 1000000000, x-unit: hit points, description: "Times the health scale, the total of wounds that kills. Those of a destroyed part do not count. Left out, no total kills."}
        tool_choice: {$ref: "#/components/schemas/ToolChoice"}
        dodge_curve: {type: array, items: {$ref: "#/components/schemas/CurvePoint"}, maxItems: 100, description: "In a brawl, the chance to dodge, by rising skill. Left out, it is 0."}
        hit_per_consciousness: {type: number, format: double, minimum: 0, maximum: 100, x-unit: levels, x-default: 0, description: "In a brawl, the hit curve is read at melee − this × (1 − consciousness). Default: `0`."}
        dodge_per_moving: {type: number, format: double, minimum: 0, maximum: 100, x-unit: levels, x-default: 0, description: "In a brawl, the dodge curve is read at melee − this × (1 − moving). Default: `0`."}
    ToolChoice:
      description: >-
        How a die picks the tool, wherever mercy does not take a blunt one. A tool's score is power × (1 + penetration) ÷ cooldown × `chance_factor`.
        Left out, the strongest tool is used, the weapon's first. The die picks among the weapon's and the body's tools together, and tools of one
        rank share its choices equally.
      type: object
      properties:
        top_within: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0.95, description: "The share of the best score that puts a tool among the top ones. Default: `0.95`."}
        top_share: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0.75, description: "The choices that the top tools share. The other tools, if any, share the rest. Default: `0.75`."}
        drop_under: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0.25, description: "The share of the best score under which a tool is never used. Default: `0.25`."}
    CurvePoint:
      description: "The base chance to hit, or to dodge, at one level of skill."
      type: object
      required: [melee, chance]
      properties:
        melee: {type: number, format: double, minimum: -100, maximum: 100, x-unit: levels, description: "The skill, above that of the point before."}
        chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance there.}
    Body:
      description: A body that requests can name.
      type: object
      required: [kind, parts, natural_tools]
      properties:
        kind: {type: string, minLength: 1, maxLength: 200, description: "One of `kinds`."}
        health_scale: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: multiplier, x-default: 1, description: "Multiplies each part's `max_hp`, up to 10⁹ hit points. 0 reads as left out. Default: `1`."}
        armor: {$ref: "#/components/schemas/Armor"}
        down_at_pain: {type: number, format: double, minimum: 0, maximum: 100, description: "In place of `host.down_at_pain`. Above 1, pain never fells it."}
        death_on_downed: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: In place of its kind's.}
        anatomy: {type: string, maxLength: 200, description: "One of `anatomies`, in place of `parts`."}
        parts: {type: array, items: {$ref: "#/components/schemas/Part"}, maxItems: 1000, description: "One tree of parts, whose order is the body order. With `anatomy`, it is left out or empty."}
        natural_tools: {type: array, items: {$ref: "#/components/schemas/Tool"}, maxItems: 1000, default: [], description: What it strikes with when unarmed.}
    Weapon:
      description: A weapon that requests can name.
      type: object
      required: [tools, ranged, explosive]
      properties:
        tools: {type: array, items: {$ref: "#/components/schemas/Tool"}, maxItems: 1000, default: [], description: Its ways to strike.}
        ranged: {type: boolean, default: false, description: "It makes no mercy strike, unless the rules have `allow_ranged`."}
        explosive: {type: boolean, default: false, description: It never makes a mercy strike.}
        hit_offset: {type: number, format: double, minimum: -100, maximum: 100, x-unit: levels, x-default: 0, description: "Added to its wielder's skill on `host.hit_curve`. Default: `0`."}
        dodge_offset: {type: number, format: double, minimum: -100, maximum: 100, x-unit: levels, x-default: 0, description: "In a brawl, added to its wielder's skill on `host.dodge_curve`. Default: `0`."}
    Material:
      description: "What a weapon can be made of. Neither a material nor a quality changes a `penetration` that a tool states."
      type: object
      properties:
        blunt: {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier, x-default: 1, description: "Multiplies the power of its blunt tools. Default: `1`."}
        sharp: {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier, x-default: 1, description: "Multiplies the power of its sharp tools. Default: `1`."}
        cooldown: {type: number, format: double, minimum: 0, maximum: 100, x-unit: multiplier, x-default: 1, description: "Multiplies the cooldown of its tools. Default: `1`."}
    Garment:
      description: Apparel that requests can name. It rolls by itself against each blow on a part that it covers.
      type: object
      required: [armor, groups]
      properties:
        armor: {$ref: "#/components/schemas/Armor"}
        groups: {type: array, items: {type: string, minLength: 1, maxLength: 200}, minItems: 1, maxItems: 64, description: "It covers each part that has one of these among its `groups`."}
    AddedPartType:
      description: A bionic or a prosthesis that requests can name.
      type: object
      properties:
        efficiency: {type: number, format: double, minimum: 0, maximum: 10, x-unit: multiplier, x-default: 1, description: "Multiplies how well the part works, which counts in a limb, a segment or a digit. Default: `1`."}
        tools: {type: array, items: {$ref: "#/components/schemas/Tool"}, maxItems: 16, description: Join the natural tools of whoever has it.}

    # Pacifist parameters
    PacifistRules:
      description: "The `pacifist` section of a rule set. With `foes` it is a group, which of the rest may set only `boss.name`, `clock`, `endings`, `retry.attempts`, `captions` and `labels`."
      type: object
      x-over-defaults: true
      required: [boss, requires, start, condition, actions, damage, in_flight, restart_after, after_complete, choice, resolve, retry, pattern, milestones, captions, outcomes]
      properties:
        boss: {$ref: "#/components/schemas/Boss"}
        clock: {type: string, enum: [seconds, turns], description: "What time is counted in. Under `turns`, the action `end_turn` moves the clock by 1, every time in the rules is a whole number of turns, and `resolve` is ignored. Left out, it is seconds, or for a foe written in a group, that group's clock. Under turns, a wait that an `end_turn` starts counts that turn as its first."}
        requires: {$ref: "#/components/schemas/Requirements"}
        start: {$ref: "#/components/schemas/Opening"}
        condition: {$ref: "#/components/schemas/Condition"}
        actions:
          type: object
          additionalProperties: {$ref: "#/components/schemas/Effect"}
          maxProperties: 1000
          default: {}
          description: "The effect of each action. One that `start`, the condition, a trigger or an ending uses is neutral unless listed."
        damage:
          type: object
          additionalProperties: {$ref: "#/components/schemas/Effect"}
          maxProperties: 1000
          default:
            attack: reset
            projectile: reset
            mercy_strike: reset
            dot: reset
            counter: reset
            summon: reset
            auto_attack: neutral
            companion: neutral
            reflect: neutral
            thorns: neutral
            aura: neutral
            hazard: neutral
          description: The effect of each source of damage to the boss.
        default_damage: {type: string, enum: [neutral, reset, close], description: "The effect of each built-in source that the document's own `damage` does not list, in place of the defaults above. Hints then name only the listed sources."}
        in_flight: {type: string, enum: [neutral, counts], default: neutral, description: "Whether a shot that left before tracking began has its effect. The shot left at its `at` less its `flight`. Under `neutral` it still costs health and fires its triggers, but not their `effect`."}
        restart_after: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: The wait between a reset and the next run of tracking.}
        after_complete: {type: string, enum: [neutral, reset, close], default: reset, description: Takes the place of a reset once the condition is met.}
        choice: {$ref: "#/components/schemas/Choice"}
        resolve: {$ref: "#/components/schemas/Resolve"}
        retry: {$ref: "#/components/schemas/Retry"}
        pattern: {$ref: "#/components/schemas/Pattern"}
        milestones: {type: array, items: {$ref: "#/components/schemas/Milestone"}, maxItems: 100, default: [], description: Signals on the way to meeting the condition.}
        captions: {$ref: "#/components/schemas/Captions"}
        outcomes: {$ref: "#/components/schemas/Outcomes"}
        lock_when: {$ref: "#/components/schemas/Check"}
        variables: {type: object, additionalProperties: {$ref: "#/components/schemas/Variable"}, maxProperties: 64, description: "Numbers that rise and fall. A name has letters, digits and `_`, starts with a letter, and is not a word that formulas have already."}
        triggers: {type: array, items: {$ref: "#/components/schemas/Trigger"}, maxItems: 100, description: "What happens by itself, tried in order. Together they set at most 500 different flags. Each sees what those before it did, and none fires once the foe has a result."}
        endings: {type: array, items: {$ref: "#/components/schemas/Ending"}, maxItems: 100, description: "Named ways for the fight to end. Of those with the same `by`, the first that is open applies. A group's own are by an action, and give their result to every foe that has none."}
        nonlethal: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, description: "Sources, each a key of `damage`, that leave 1 health, or what there was if that is less."}
        labels: {type: object, additionalProperties: {type: string, minLength: 1, maxLength: 200}, maxProperties: 1000, description: "The words for a name in hints. With none, its underscores become spaces. A variable, or the whole text of a formula, can have a label too."}
        foes: {type: array, items: {$ref: "#/components/schemas/Foe"}, maxItems: 16, description: "Makes the set a group. Together, its foes have at most 1 MiB of rules, and give at most 1,000 rewards and 1,000 story flags. They ask about at most 1,000 flags of the story."}
    Effect:
      description: >-
        What something does to the route: nothing, wipe its progress, or shut it. A reset does nothing before tracking, and leaves variables alone. A
        `close` shuts even a route that has not opened, but does not lock one that has already failed.
      type: string
      enum: [neutral, reset, close]
    Boss:
      description: Who can be spared. Every pacifist set but a group needs one.
      type: object
      required: [name, health]
      properties:
        name: {type: string, maxLength: 200, description: "The name in captions. Only a group's may be empty."}
        health: {type: number, format: double, minimum: 0, maximum: 1000000000, x-unit: hit points, description: "The health at the start. It is 0 in a group, and otherwise at least 0.001."}
    Requirements:
      description: "What must hold for tracking to start. Once `start.delay` is running, it is asked again only if the story changes."
      type: object
      required: [flags, phase]
      properties:
        flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, default: [], description: Flags that must all be set.}
        phase: {type: integer, minimum: 0, maximum: 1000000, default: 0, description: "The exact phase, or 0 for any."}
        when: {$ref: "#/components/schemas/Check"}
    Opening:
      description: "How tracking starts, once `requires` holds."
      type: object
      required: [action, delay]
      properties:
        action: {type: string, maxLength: 200, default: "", description: "The action that starts it. With none, it starts by itself."}
        delay: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: The wait before it does.}
    Condition:
      description: |-
        What earns the offer. A node has exactly one field, and there are at most 100 nodes. A group has no condition, and a set with `endings` needs
        none: it is then `{}`. It replaces an inherited condition whole.

        A node that is met stays met, unless it is a `holds` that no `then` has moved past. If the condition stops being met, the offer lapses: the
        status goes back to `tracking` with the cause `lapsed`, and votes are cleared. The other nodes keep their progress, and neither milestones nor
        the pattern start again. In an `any` that only a `holds` meets, the other nodes still make progress.

        Progress is a node's share of its time, count, steps or distance, and 0 or 1 for a `holds`. It is the mean for `all` and `then`, and the best
        for `any`. One action never counts for two steps of a `then`.

        An empty list, and a meter that cannot move toward `to`, are refused. A condition that its own actions' effects block is accepted, and
        `rulesd check` finds it. With no condition the route stays `unavailable`, unless something shuts it.
      type: object
      maxProperties: 1
      x-replace: true
      properties:
        restraint: {$ref: "#/components/schemas/RestraintNode"}
        count: {$ref: "#/components/schemas/CountNode"}
        sequence: {$ref: "#/components/schemas/SequenceNode"}
        meter: {$ref: "#/components/schemas/MeterNode"}
        protect: {$ref: "#/components/schemas/ProtectNode"}
        holds: {$ref: "#/components/schemas/Check"}
        all: {type: array, items: {$ref: "#/components/schemas/Condition"}, description: Met when every one of these is.}
        any: {type: array, items: {$ref: "#/components/schemas/Condition"}, description: Met when one of these is.}
        then: {type: array, items: {$ref: "#/components/schemas/Condition"}, description: Met by each of these in turn.}
    RestraintNode:
      description: Met when so long has passed without a reset.
      type: object
      required: [seconds]
      properties:
        seconds: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: "How long. Under `clock: turns`, give `turns` instead."}
        turns: {type: integer, minimum: 0, maximum: 1000000, x-unit: turns, description: "How long, only under `clock: turns`."}
    CountNode:
      description: "Met when an action has been taken so many times. With `when`, it counts only while that holds."
      type: object
      required: [action, times, once_per]
      properties:
        action: {type: string, minLength: 1, maxLength: 200, description: "The action, which may be `spare`."}
        times: {type: integer, minimum: 1, maximum: 1000000, description: How often.}
        once_per: {type: string, maxLength: 200, default: "", description: "Another action, such as the end of a turn, that must come between two that count."}
        when: {$ref: "#/components/schemas/Check"}
    SequenceNode:
      description: Met when its actions have come in order.
      type: object
      required: [steps]
      properties:
        steps: {type: array, items: {type: string, minLength: 1, maxLength: 200}, minItems: 1, maxItems: 1000, description: The actions.}
        wrong_step: {type: string, enum: [ignore, reset], x-default: ignore, description: "What a step out of order does. Default: `ignore`."}
    MeterNode:
      description: "Met when actions and drift have moved it from `from` to `to`. It never leaves that range."
      type: object
      required: [name, from, to, changes, drift_per_second]
      properties:
        name: {type: string, maxLength: 200, default: "", description: Its name in hints.}
        from: {type: number, format: double, minimum: -1000000000, maximum: 1000000000, x-unit: points, default: 0, description: Where it starts.}
        to: {type: number, format: double, minimum: -1000000000, maximum: 1000000000, x-unit: points, default: 0, description: "The value to reach, which must differ from `from`."}
        changes: {type: object, additionalProperties: {type: number, format: double, minimum: -1000000000, maximum: 1000000000, x-unit: points}, maxProperties: 1000, default: {}, description: "What each action adds. With `by_amount`, it may name sources of damage too. Each change is rounded to 0.001."}
        drift_per_second: {type: number, format: double, minimum: -1000000000, maximum: 1000000000, x-unit: points, default: 0, description: "What each second adds, or each turn."}
        by_amount: {type: boolean, x-default: false, description: "Multiplies each change by its event's `amount`. Default: `false`."}
    ProtectNode:
      description: >-
        Met when so long has passed. Harm to the actor resets the route, and their fall shuts it. Harm is ignored before the node's turn and after it
        is met, but a fall shuts the route at any time.
      type: object
      required: [actor, seconds]
      properties:
        actor: {type: string, minLength: 1, maxLength: 200, description: "Who to protect. Not the boss, nor another foe."}
        seconds: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: "How long. Under `clock: turns`, give `turns` instead."}
        turns: {type: integer, minimum: 0, maximum: 1000000, x-unit: turns, description: "How long, only under `clock: turns`."}
    Check:
      description: >-
        A check, which is true or false at each moment. `requires.when` must hold for tracking to start, `lock_when` shuts the route as soon as it
        holds, the node `holds` is met only while it does, and `not` turns it round. A check has exactly one field, and replaces an inherited one
        whole. A set has at most 1,000, counting those inside others. It is asked again after each event and its effect.
      type: object
      minProperties: 1
      maxProperties: 1
      x-replace: true
      properties:
        health: {$ref: "#/components/schemas/HealthBounds"}
        flag: {type: string, minLength: 1, maxLength: 200, description: This flag is set.}
        phase: {type: integer, minimum: 1, maximum: 1000000, description: It is this phase.}
        story: {$ref: "#/components/schemas/StoryBounds"}
        value: {$ref: "#/components/schemas/ValueBounds"}
        actor: {type: string, minLength: 1, maxLength: 200, description: "Only in an ending, a `count` or a trigger with a `by`: who sent the event."}
        alone: {type: boolean, description: Whether every other foe of the group has its result. A single boss is always alone.}
        status:
          type: string
          enum: [unavailable, tracking, reset, condition-complete, choice-offered, choice-committed, resolving, spared, failed, encounter-reset]
          description: "Only in a foe's ending: the status just before the event."
        source: {type: string, minLength: 1, maxLength: 200, description: "Only in a foe's ending: the source of the blow, a key of `damage`."}
        all: {type: array, items: {$ref: "#/components/schemas/Check"}, minItems: 1, description: Every one of these holds.}
        any: {type: array, items: {$ref: "#/components/schemas/Check"}, minItems: 1, description: One of these holds.}
        not: {$ref: "#/components/schemas/Check"}
    HealthBounds:
      description: "Holds while health, as a share of the full health, is within the bounds. It needs at least one."
      type: object
      minProperties: 1
      properties:
        at_least: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The lowest share, inclusive."}
        at_most: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The highest share, inclusive. At least `at_least`."}
    StoryBounds:
      description: "Holds if the playthrough had given a flag so often when the encounter began, or in a campaign, by now. With neither bound, at least once."
      type: object
      required: [flag]
      properties:
        flag: {type: string, minLength: 1, maxLength: 200, description: "A story flag, or `result:spared`, `result:defeated`, `result:escaped` or `result:lost`."}
        at_least: {type: integer, minimum: 0, maximum: 1000000000, description: "The lowest count, inclusive."}
        at_most: {type: integer, minimum: 0, maximum: 1000000000, description: "The highest count, inclusive. At least `at_least`."}
    ValueBounds:
      description: "Holds while a formula is within the bounds. It needs at least one. In a check that is watched over time (`holds`, `lock_when`, `requires.when` or a trigger with no `by`), a variable that drifts must be the whole formula, and `amount` is refused."
      type: object
      required: [of]
      minProperties: 2
      properties:
        of: {$ref: "#/components/schemas/Formula"}
        at_least: {type: number, format: double, minimum: -1000000000000, maximum: 1000000000000, description: "The lowest value, inclusive."}
        at_most: {type: number, format: double, minimum: -1000000000000, maximum: 1000000000000, description: "The highest value, inclusive. At least `at_least`."}
    Formula:
      description: >-
        A number, or a formula of `+ - * /`, brackets, `min`, `max`, `floor`, variables, `health`, `max_health`, `attempt`, `amount` and
        `story("flag")`. A set, with all its foes, has at most 10,000, of 200,000 bytes in all. Each step is rounded to 6 decimals and stops at ±10¹².
        Dividing by 0 gives 0.
      type: string
      minLength: 1
      maxLength: 500
      x-or-number: true
    Variable:
      description: "A number that triggers, drift and `set` events change. It keeps 3 decimals, and stays within its bounds."
      type: object
      properties:
        start: {type: number, format: double, minimum: -1000000000000, maximum: 1000000000000, description: "Its value as each attempt starts, within the bounds. Left out, it is 0, or the bound nearest to 0."}
        min: {type: number, format: double, minimum: -1000000000000, maximum: 1000000000000, description: "Its lowest value. Left out, the lowest there is."}
        max: {type: number, format: double, minimum: -1000000000000, maximum: 1000000000000, description: "Its highest value, at least `min`. Left out, the highest there is."}
        drift: {type: number, format: double, minimum: -1000000000, maximum: 1000000000, x-default: 0, description: "What each second adds, or each turn. It runs from the start of the attempt until the result, and pauses in an interruption. Default: `0`."}
    Trigger:
      description: |-
        Something that happens by itself. It needs `by`, `when` or both, and something to do, which it does in the order of these fields. All its
        formulas read the values from before it.

        An event fires its triggers after its damage and its effect, and before it counts toward the condition. One that takes an ending, fails an
        ending's roll or kills the foe fires none.

        Triggers with no `by` may set each other off, but each fires at most once for one event. One whose check turns true a second time waits for
        the next event.
      type: object
      properties:
        name: {type: string, maxLength: 200, description: "The disqualifier of its `effect`. Left out, that is its `by`, or else `triggered`."}
        by: {type: string, maxLength: 200, description: "An action, a source of damage, or `start` for the start of each attempt. Left out, it fires each time that `when` turns true. That may be by drift, or at the start. A name that is no key of `damage` is an action, so list a source of your own there too."}
        when: {$ref: "#/components/schemas/Check"}
        once: {type: boolean, x-default: false, description: "It fires at most once in an attempt. Default: `false`."}
        add: &add {type: object, additionalProperties: {$ref: "#/components/schemas/Formula"}, maxProperties: 64, description: A number or a formula to add to each variable.}
        set: &set {type: object, additionalProperties: {$ref: "#/components/schemas/Formula"}, maxProperties: 64, description: "A number or a formula for each variable to take. None may be in `add` too."}
        flag: &flag {type: string, maxLength: 200, description: A flag to set.}
        unflag: &unflag {type: string, maxLength: 200, description: A flag to clear.}
        effect: &effect {type: string, enum: [neutral, reset, close], x-default: neutral, description: "What it does to the route. Default: `neutral`."}
        say: &say {type: string, maxLength: 200, description: "Raises the signal `say` with this name, whose label is the caption."}
        ending: &ending {type: string, maxLength: 200, description: "An ending to take if it is open, whose `by` is `trigger`. It rolls that ending's `chance`, if any."}
        pick: {type: array, items: {$ref: "#/components/schemas/Pick"}, maxItems: 100, description: "Further things to do, of which the encounter's next roll chooses one."}
    Pick:
      description: One thing that a trigger may choose to do.
      type: object
      properties:
        weight: {type: number, format: double, minimum: 0, maximum: 1000000000, x-default: 1, description: "Its share of the rolls, against the other weights. At least one is above 0. Default: `1`."}
        add: *add
        set: *set
        flag: *flag
        unflag: *unflag
        effect: *effect
        say: *say
        ending: *ending
    Choice:
      description: |-
        The offer to spare. Its `tie` applies to an instant whose events all give `at`. If the offer is open, that instant's spares go before or after the rest, in the order
        of the players.

        So does an action whose ending is open as the instant begins, but it passes only other actors' events. It keeps its place among its own
        actor's, and takes the earlier ones along, so that a slap counts for the net that follows it. Under `tie: spare`, an action or a spare with
        nothing to take along goes first.

        In a group, an event that is moved for one foe is moved for all that it goes to. Where their `tie`s differ, each foe follows its own.
      type: object
      required: [mode, delay, window, on_expiry, buffer, agreement, tie]
      properties:
        mode: {type: string, enum: [prompt, automatic], default: prompt, description: "Whether the players are asked. Under `automatic`, the route passes through `choice-offered` in the same instant."}
        delay: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: The wait between meeting the condition and the offer.}
        window: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: How long the offer stays open. 0 is for ever.}
        on_expiry: {type: string, enum: [reset, close], default: reset, description: What a missed deadline does to the route.}
        buffer: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: "How early a spare may come and still count. Early spares are cast as the offer opens, in the order pressed and then in that of the players."}
        agreement: {type: string, enum: [first, host, unanimous, majority], default: first, description: "Whose votes decide, among the players who are connected and up. `first` follows the first vote, and `host` that of the first player who counts. `unanimous` is refused by any `fight`. `majority` spares when over half vote to, and is refused when half or more vote to fight. Leaving or falling withdraws a vote, and the rest are counted again."}
        tie: {type: string, enum: [spare, lethal], default: spare, description: "Which goes first when a spare, or an action that would end the fight, shares its instant with other events. Ignored under turns."}
    Resolve:
      description: "How long the ending takes to play out. Under turns it plays at once."
      type: object
      required: [commit_seconds, settle_seconds]
      properties:
        commit_seconds: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: "From `choice-committed` to `resolving`."}
        settle_seconds: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: "From `resolving` to `spared`."}
    Retry:
      description: >-
        How an encounter can be tried again. The next attempt has the starting health, phase and variables, no progress, no votes and every player up.
        It keeps connections and flags, and ends an interruption. In a group that has no result, every foe starts afresh, even a dead one.
      type: object
      required: [attempts, keep_lock]
      properties:
        attempts: {type: integer, minimum: 0, maximum: 1000000, default: 0, description: "The most attempts, counting the first. 0 is no limit. In a group, the lowest limit of the group and its foes holds."}
        keep_lock: {type: boolean, default: false, description: "A route that a `close` effect or a protected actor's fall shut stays shut after a retry. One that expired or was refused does not. `lock_when` is asked afresh either way."}
        clear_flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, description: The flags that a retry clears.}
    Pattern:
      description: "The boss's attacks, which go on until there is a result."
      type: object
      required: [every, attacks]
      properties:
        every: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: The time between repeats. 0 plays it once.}
        attacks: {type: array, items: {$ref: "#/components/schemas/Attack"}, maxItems: 100, default: [], description: "Timed from the start that `from` names."}
        from: {type: string, enum: [attempt, tracking], x-default: attempt, description: "Whether attacks are timed from the start of the attempt, or from each start of tracking. Under `tracking`, a player cannot wait the attacks out first, and an attack that a new start cuts short gets its `boss_attack_end` then. Default: `attempt`."}
    Attack:
      description: One attack of the pattern.
      type: object
      required: [name, at, until]
      properties:
        name: {type: string, minLength: 1, maxLength: 200, description: Its name in signals.}
        at: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: When it starts.}
        until: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: seconds, default: 0, description: "When it ends. At least `at`."}
    Milestone:
      description: "A signal on the way to meeting the condition. It fires again only after a reset."
      type: object
      required: [progress, name, caption]
      properties:
        progress: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The progress at which it fires.}
        name: {type: string, minLength: 1, maxLength: 200, description: Its name in signals.}
        caption: {type: string, maxLength: 1000, default: "", description: Text for the player.}
    Captions:
      description: The rule set's own words for each status. One that is left out gets a plain sentence.
      type: object
      properties:
        unavailable: {type: string, maxLength: 1000, description: Before the route opens.}
        tracking: {type: string, maxLength: 1000, description: While the condition is being met.}
        reset: {type: string, maxLength: 1000, description: After progress is wiped.}
        condition_complete: {type: string, maxLength: 1000, description: Once the condition is met.}
        choice_offered: {type: string, maxLength: 1000, description: While the offer is open.}
        choice_committed: {type: string, maxLength: 1000, description: Once the spare is decided.}
        resolving: {type: string, maxLength: 1000, description: While the ending plays.}
        spared: {type: string, maxLength: 1000, description: At the end.}
        failed: {type: string, maxLength: 1000, description: When the route is shut.}
        defeated: {type: string, maxLength: 1000, description: When the boss is dead.}
        encounter_reset: {type: string, maxLength: 1000, description: On a retry.}
        escaped: {type: string, maxLength: 1000, description: When the fight ends in an escape.}
        mixed: {type: string, maxLength: 1000, description: When a group's foes end differently.}
        lost: {type: string, maxLength: 1000, description: When the players lose.}
    Outcomes:
      description: "What each result gives when no named ending applies. Both are needed, though either may be `{}`. A set with no condition may leave `spared` out, and a group both; they are then stored empty."
      type: object
      required: [spared, defeated]
      properties:
        spared: {$ref: "#/components/schemas/Outcome"}
        defeated: {$ref: "#/components/schemas/Outcome"}
    Outcome:
      description: What one result gives.
      type: object
      required: [rewards, story_flags, consequence]
      properties:
        rewards: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, default: [], description: What the game should grant.}
        story_flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, default: [], description: What later scenes can ask about.}
        consequence: {type: string, maxLength: 1000, default: "", description: "A sentence for the player, shown before the choice."}
    Ending:
      description: |-
        A named way for the fight to end. It is open while its `when` holds, or always with none; but an action or a trigger cannot spare while the
        route is `failed`. What it gives stands in place of `outcomes`.

        It can be open in any status before a result. With none open, a spare, a kill or an action is an ordinary one. Rewards, story flags and a
        consequence that it leaves out are empty.

        An action that ends the fight has no other effect, and leaves 0 health if it defeats. It is rejected in an interruption, and under any
        `agreement` but `first` only the host may take it. Neither limit applies to an ending that a trigger takes.

        A group's own ending gives its rewards and story flags once. Its `when` and `chance` see the group as one foe, with the health of them all and
        the flags of those still fighting, and cannot use a foe's variables. It is tried before the foes' own endings, unless the event's `target` is
        one foe who knows that action.
      type: object
      required: [name, by, rewards, story_flags, consequence]
      properties:
        name: {type: string, minLength: 1, maxLength: 200, description: "Its name in `state.ending`, which no other ending of the set has."}
        by: {type: string, minLength: 1, maxLength: 200, description: "An action; `spare`, for the ordinary commit; `kill`, for a `finish` or a blow that would empty health; `party_down`, for the last player's fall; or `trigger`, for a trigger that names it."}
        when: {$ref: "#/components/schemas/Check"}
        result: {type: string, enum: [spared, defeated, escaped, lost], description: "Needed unless `by` is `spare`, which is `spared` unless this says `lost`. A `kill` that is not `defeated` leaves 1 health, or what there was if that is less."}
        chance: {$ref: "#/components/schemas/Chance"}
        hidden: {type: boolean, x-default: false, description: "No cue, hint or stake tells of it. Default: `false`."}
        rewards: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, default: [], description: What the game should grant.}
        story_flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, default: [], description: What later scenes can ask about.}
        consequence: {type: string, maxLength: 1000, default: "", description: "A sentence for the player, shown beforehand."}
    Chance:
      description: >-
        The chance that an ending is taken, unless it is by `spare` or `kill`. It is either a `formula`, kept within 0 and 1, or else a line between
        the two figures, by the share of health left, multiplied by the event's `amount`, up to 1. A `formula` takes `amount` into account only if it
        names it. An action that fails its roll has the effect `on_fail` in place of its own, and does not count toward the condition.
      type: object
      properties:
        full_health: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance at full health.}
        no_health: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance as health nears 0.}
        formula: {$ref: "#/components/schemas/Formula"}
        on_fail: {type: string, enum: [neutral, reset, close], x-default: neutral, description: "What a lost roll does to the route. Default: `neutral`."}
    Foe:
      description: "One member of a group, and not itself a group. Name its `rules`, or write them under `pacifist`, where defaults apply as they do to a set. A fetched group has `pacifist` filled in."
      type: object
      required: [name]
      properties:
        name: {type: string, minLength: 1, maxLength: 200, description: "What an event's `target` calls it. Each foe has its own, and none is `all`."}
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: "A pacifist set: `name@version`, or `name` for the version that is current when the group is read. If `pacifist` is given too, they must agree. The group stores a copy, so a later version of that set does not change it."}
        pacifist: {$ref: "#/components/schemas/PacifistRules"}

    # Campaign parameters
    CampaignRules:
      description: "The order of a game's fights, and the choice of its ending."
      type: object
      required: [fights, endings]
      properties:
        fights: {type: array, items: {$ref: "#/components/schemas/CampaignFight"}, minItems: 1, maxItems: 1000, description: "The game is over once each that is not optional is passed: it is finished, or its `after` are passed and its `when` is false. Optional fights then close."}
        endings: {type: array, items: {$ref: "#/components/schemas/CampaignEnding"}, maxItems: 100, default: [], description: "Once the game is over, the first whose `when` holds is its ending."}
    CampaignFight:
      description: >-
        One fight. It is open while its `after` are passed, its `when` holds, it is not finished and the game is not over. A required fight that was
        passed by can still open if the story changes. That ends once the player has had a fight that waits for it, directly or through others.
      type: object
      required: [name, repeat, optional]
      properties:
        name: {type: string, minLength: 1, maxLength: 190, description: "Also the id of its first encounter. Each fight has its own, with no `#`."}
        rules: {type: string, description: "A pacifist set, which must exist: `name@version`, or `name` for the version that is current when it is played. Left out, it is the fight's `name`."}
        after: {type: array, items: {type: string}, maxItems: 1000, description: "The fights that must be passed first, none of them optional. Left out, it is the nearest one above that is not optional; `[]` is none."}
        when: {$ref: "#/components/schemas/StoryCheck"}
        repeat: {$ref: "#/components/schemas/Repeat"}
        optional: {type: boolean, default: false, description: "Nothing waits for it, not even the end of the game. `repeat: always` sets it."}
    Repeat:
      description: "Which results finish a fight: any for `never`, any but `escaped` and `lost` for `until_resolved`, and none for `always`."
      type: string
      enum: [never, until_resolved, always]
      default: never
    CampaignEnding:
      description: "One way for the game to end. With no `when`, it always holds."
      type: object
      required: [name, caption]
      properties:
        name: {type: string, minLength: 1, maxLength: 200, description: Each ending has its own.}
        when: {$ref: "#/components/schemas/StoryCheck"}
        caption: {type: string, maxLength: 1000, default: "", description: "Text for the player, which `progress` gives with the ending."}
    StoryCheck:
      description: "A check on the story alone. It has exactly one field, and its formulas read nothing but `story(\"flag\")`. One `when` has at most 1,000 checks, and a campaign 10,000, counting those inside others."
      type: object
      minProperties: 1
      maxProperties: 1
      properties:
        story: {$ref: "#/components/schemas/StoryBounds"}
        value: {$ref: "#/components/schemas/ValueBounds"}
        all: {type: array, items: {$ref: "#/components/schemas/StoryCheck"}, minItems: 1, description: Every one of these holds.}
        any: {type: array, items: {$ref: "#/components/schemas/StoryCheck"}, minItems: 1, description: One of these holds.}
        not: {$ref: "#/components/schemas/StoryCheck"}

    # The lab
    SimulateRequest:
      description: |-
        A fight, and how often to play it. It needs `attacker` or `attackers`. A `defender` is the target as an attacker, and makes the fight a brawl.
        The moment of a brawler's first blow is the die `first_blow` of the seed `FIGHT/n`, for attacker n or 0 for the defender. In one millisecond,
        the attackers go first, as listed. A brawl is unfinished after `max_strikes` of the attackers' blows, or 20,000 of the defender's.

        That first blow falls within the cooldown of the fighter's tool, or of its likeliest tool if a die picks one. Each later one waits for the
        cooldown of the last swing. The defender has the target's body, and strikes the first attacker who stands. Attackers start unhurt, and never
        die of falling.
      type: object
      additionalProperties: false
      required: [target]
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: "The mercy rule set. With no `document` either, it is `mineuchi`."}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/MercyPatch"}
        attacker: {$ref: "#/components/schemas/Attacker"}
        attackers: {type: array, items: {$ref: "#/components/schemas/Attacker"}, maxItems: 64, description: "Several who take turns, in place of `attacker`."}
        defender: {$ref: "#/components/schemas/Attacker"}
        target: {$ref: "#/components/schemas/TargetInput"}
        aim: {$ref: "#/components/schemas/Aim"}
        hours_between: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: hours, x-default: 0, description: "In-game time before each strike but the first. Default: `0`."}
        death_on_downed: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0, description: "The chance that a target felled by pain or mobility dies. Default: `0`."}
        fights: {type: integer, minimum: 1, maximum: 1000000, x-default: 10000, description: "How many fights to play. Times a sweep's values, at most 1,000,000. Default: `10000`."}
        max_strikes: {type: integer, minimum: 1, maximum: 1000, x-default: 200, description: "A fight that lasts longer is unfinished. Default: `200`."}
        seed: {type: string, maxLength: 200, description: "Decides every fight. Left out, the server picks one."}
        sweep: {$ref: "#/components/schemas/Sweep"}
        solve: {$ref: "#/components/schemas/Solve"}
        fight: {type: string, maxLength: 200, description: "The seed of one of the reply's `examples`. It adds that fight's `blows` to the reply."}
    CompareRequest:
      description: "A fight to play under two rule sets. With no `against` or `against_document`, the baseline is the same rule set without `overrides`."
      type: object
      additionalProperties: false
      required: [target]
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: "The mercy rule set under study. With no `document` either, it is `mineuchi`."}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/MercyPatch"}
        against: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The baseline.}
        against_document: {type: string, description: "The text of an unpublished baseline, in place of `against`."}
        against_overrides: {$ref: "#/components/schemas/MercyPatch"}
        attacker: {$ref: "#/components/schemas/Attacker"}
        attackers: {type: array, items: {$ref: "#/components/schemas/Attacker"}, maxItems: 64, description: "Several who take turns, in place of `attacker`."}
        defender: {$ref: "#/components/schemas/Attacker"}
        target: {$ref: "#/components/schemas/TargetInput"}
        aim: {$ref: "#/components/schemas/Aim"}
        hours_between: {type: number, format: double, minimum: 0, maximum: 10000000000, x-unit: hours, x-default: 0, description: "In-game time before each strike but the first. Default: `0`."}
        death_on_downed: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, x-default: 0, description: "The chance that a target felled by pain or mobility dies. Default: `0`."}
        fights: {type: integer, minimum: 1, maximum: 1000000, x-default: 10000, description: "How many fights to play. Times a sweep's values, at most 1,000,000. Default: `10000`."}
        max_strikes: {type: integer, minimum: 1, maximum: 1000, x-default: 200, description: "A fight that lasts longer is unfinished. Default: `200`."}
        seed: {type: string, maxLength: 200, description: "Decides every fight. Left out, the server picks one."}
        sweep: {$ref: "#/components/schemas/Sweep"}
    Sweep:
      description: "Repeats the fights, on the same luck, for up to 101 values of one parameter: `values`, or a range."
      type: object
      additionalProperties: false
      properties:
        parameter: {type: string, description: "`melee`, a field of the fight such as `target.armor.blunt`, or a rule parameter such as `suppression.down_at`. For an encounter: `attempts`, `goal`, a field of `player`, `assists` or `start`, or a rule parameter such as `choice.window` or `foes.NAME.choice.window`. `melee` and `attacker.weapon` set every attacker's, and `attackers.0.melee` the first one's. `bodies.NAME.parts.leg.max_hp` sets a part of one body, and `anatomies.NAME.leg.max_hp` that of every body that shares the anatomy."}
        values: {type: array, items: {}, maxItems: 101, description: "Numbers, booleans or names."}
        from: {type: number, format: double, x-default: 0, description: "The range's first value. Default: `0`."}
        to: {type: number, format: double, description: The range's last value.}
        step: {type: number, format: double, x-default: 1, description: "The range's step. 0 reads as left out. Default: `1`."}
    Solve:
      description: "Finds the value of a parameter at which a figure meets a target, on the same luck throughout. It counts as 10 runs against the limit on fights, and cannot be sent with `sweep`. If the figure does not cross the target between the ends, the reply is 422 and says what they gave."
      type: object
      additionalProperties: false
      required: [parameter, figure, equals]
      properties:
        parameter: {type: string, description: "Any number that a sweep can set."}
        figure: {type: string, description: "One of the reply's figures, such as `downed` or `first_try`."}
        equals: {type: number, format: double, minimum: 0, maximum: 10000000000, description: "The target. `downed`, `reached` and `first_try` meet it with at least so much, and the others with at most."}
        from: {type: number, format: double, minimum: -10000000000, maximum: 10000000000, description: "The lowest value to try. Left out, it is a tenth of the present value, 0 for a share, or 0.01 if the present value is 0. It then rises as far as it must to be accepted and to have the figure. Where 0 stands for no limit, none or a default, a range from 0 starts just above it."}
        to: {type: number, format: double, minimum: -10000000000, maximum: 10000000000, description: "The highest value to try. Left out, it is ten times the present value, 1 for a share, or 100 if the present value is 0. It then falls as `from` rises."}
    Solved:
      description: "The answer to a `solve`. The reply's figures, and any `fight`, are those at `value`."
      type: object
      required: [parameter, figure, equals, value, low, high, from, to]
      properties:
        parameter: {type: string, description: The parameter.}
        figure: {type: string, description: The figure.}
        equals: {type: number, format: double, description: The target.}
        value: {type: number, format: double, description: "The nearest value that was found to meet the target. A whole number, or a figure that moves in steps, may go well past it."}
        low: {type: number, format: double, description: "The nearest lower value at which the figure's 95% interval leaves the target out, or else `from`."}
        high: {type: number, format: double, description: "The nearest higher value at which it does, or else `to`. Where the figure jumps, `low` or `high` is `value` itself."}
        from: {type: number, format: double, description: The lower end of the range that was searched.}
        to: {type: number, format: double, description: Its upper end.}
    Simulation:
      description: "How the fight as sent tends to end, in the terms of `FightFigures`. It has a `sweep` if the request did."
      type: object
      required: [rules, seed, fights, max_strikes, downed, dead, maimed, unfinished, strikes, causes, histogram, examples]
      properties:
        rules: {type: string, description: The rule set that was played.}
        seed: {type: string, description: The seed that was used.}
        fights: {type: integer, format: int64, minimum: 0, description: How many fights were played.}
        max_strikes: {type: integer, format: int64, minimum: 0, description: The most strikes that a fight was allowed.}
        downed: {$ref: "#/components/schemas/Estimate"}
        dead: {$ref: "#/components/schemas/Estimate"}
        maimed: {$ref: "#/components/schemas/Estimate"}
        unfinished: {$ref: "#/components/schemas/Estimate"}
        strikes: {$ref: "#/components/schemas/Estimate"}
        lost: {$ref: "#/components/schemas/Estimate"}
        attackers_downed: {$ref: "#/components/schemas/Estimate"}
        attackers_dead: {$ref: "#/components/schemas/Estimate"}
        seconds: {$ref: "#/components/schemas/Estimate"}
        causes: {type: array, items: {$ref: "#/components/schemas/CauseCount"}, description: The fights by how they ended.}
        histogram: {type: array, items: {$ref: "#/components/schemas/HistogramBar"}, description: "The fights by their length, rising."}
        examples:
          type: array
          items: {$ref: "#/components/schemas/ExampleFight"}
          description: One fight of each ending.
        solved: {$ref: "#/components/schemas/Solved"}
        sweep: {$ref: "#/components/schemas/SimulationSweep"}
        warnings: {type: array, items: {$ref: "#/components/schemas/StrikeWarning"}, maxItems: 3, description: "What the target was sent with and its kind cannot have, if anything."}
        blows: {type: array, items: {$ref: "#/components/schemas/FightBlow"}, maxItems: 21000, description: "The fight that the request's `fight` names, blow by blow."}
    SimulationSweep:
      description: A simulation at each value of a parameter.
      type: object
      required: [parameter, points]
      properties:
        parameter: {type: string, description: The parameter.}
        points: {type: array, items: {$ref: "#/components/schemas/SimulationPoint"}, description: In the order of its values.}
    SimulationPoint:
      description: "A `FightOutcome` at one value of a sweep."
      type: object
      required: [value, downed, dead, maimed, unfinished, strikes, causes, histogram, examples]
      properties:
        value: {description: The parameter's value.}
        downed: {$ref: "#/components/schemas/Estimate"}
        dead: {$ref: "#/components/schemas/Estimate"}
        maimed: {$ref: "#/components/schemas/Estimate"}
        unfinished: {$ref: "#/components/schemas/Estimate"}
        strikes: {$ref: "#/components/schemas/Estimate"}
        lost: {$ref: "#/components/schemas/Estimate"}
        attackers_downed: {$ref: "#/components/schemas/Estimate"}
        attackers_dead: {$ref: "#/components/schemas/Estimate"}
        seconds: {$ref: "#/components/schemas/Estimate"}
        causes: {type: array, items: {$ref: "#/components/schemas/CauseCount"}, description: The fights by how they ended.}
        histogram: {type: array, items: {$ref: "#/components/schemas/HistogramBar"}, description: "The fights by their length, rising."}
        examples:
          type: array
          items: {$ref: "#/components/schemas/ExampleFight"}
          description: One fight of each ending.
    Comparison:
      description: "The same fights under two rule sets. `difference` is `result` less `against_result`, fight by fight."
      type: object
      required: [rules, against, seed, fights, max_strikes, changes, result, against_result, difference]
      properties:
        rules: {type: string, description: The rule set under study.}
        against: {type: string, description: The baseline.}
        seed: {type: string, description: The seed that was used.}
        fights: {type: integer, format: int64, minimum: 0, description: How many fights were played.}
        max_strikes: {type: integer, format: int64, minimum: 0, description: The most strikes that a fight was allowed.}
        changes: {type: array, items: {$ref: "#/components/schemas/ParameterChange"}, description: "The parameters that differ, from the baseline to the rule set under study."}
        result: {$ref: "#/components/schemas/FightOutcome"}
        against_result: {$ref: "#/components/schemas/FightOutcome"}
        difference: {$ref: "#/components/schemas/FightFigures"}
        sweep: {$ref: "#/components/schemas/ComparisonSweep"}
        warnings: {type: array, items: {$ref: "#/components/schemas/StrikeWarning"}, maxItems: 3, description: "What the target was sent with and its kind cannot have, if anything."}
    ComparisonSweep:
      description: A comparison at each value of a parameter.
      type: object
      required: [parameter, points]
      properties:
        parameter: {type: string, description: The parameter.}
        points: {type: array, items: {$ref: "#/components/schemas/ComparisonPoint"}, description: In the order of its values.}
    ComparisonPoint:
      description: "Both outcomes, and their difference, at one value of a sweep."
      type: object
      required: [value, result, against_result, difference]
      properties:
        value: {description: The parameter's value.}
        result: {$ref: "#/components/schemas/FightOutcome"}
        against_result: {$ref: "#/components/schemas/FightOutcome"}
        difference: {$ref: "#/components/schemas/FightFigures"}
    FightOutcome:
      description: "`FightFigures`, with the detail behind them."
      type: object
      required: [downed, dead, maimed, unfinished, strikes, causes, histogram, examples]
      properties:
        downed: {$ref: "#/components/schemas/Estimate"}
        dead: {$ref: "#/components/schemas/Estimate"}
        maimed: {$ref: "#/components/schemas/Estimate"}
        unfinished: {$ref: "#/components/schemas/Estimate"}
        strikes: {$ref: "#/components/schemas/Estimate"}
        lost: {$ref: "#/components/schemas/Estimate"}
        attackers_downed: {$ref: "#/components/schemas/Estimate"}
        attackers_dead: {$ref: "#/components/schemas/Estimate"}
        seconds: {$ref: "#/components/schemas/Estimate"}
        causes: {type: array, items: {$ref: "#/components/schemas/CauseCount"}, description: The fights by how they ended.}
        histogram: {type: array, items: {$ref: "#/components/schemas/HistogramBar"}, description: "The fights by their length, rising."}
        examples:
          type: array
          items: {$ref: "#/components/schemas/ExampleFight"}
          description: One fight of each ending.
    FightFigures:
      description: >-
        `downed` (alive), `dead`, `unfinished` and `lost` are shares of all fights, and add up to 1. `maimed` is the share that cost the target a
        part, and `strikes` the attackers' blows. Only a brawl has `lost`, in which every attacker fell, and the means `attackers_downed`,
        `attackers_dead` and `seconds`. An unfinished fight counts as `max_strikes` long. `maimed` counts the dead too, and `seconds` is the time of
        the last blow.
      type: object
      required: [downed, dead, maimed, unfinished, strikes]
      properties:
        downed: {$ref: "#/components/schemas/Estimate"}
        dead: {$ref: "#/components/schemas/Estimate"}
        maimed: {$ref: "#/components/schemas/Estimate"}
        unfinished: {$ref: "#/components/schemas/Estimate"}
        strikes: {$ref: "#/components/schemas/Estimate"}
        lost: {$ref: "#/components/schemas/Estimate"}
        attackers_downed: {$ref: "#/components/schemas/Estimate"}
        attackers_dead: {$ref: "#/components/schemas/Estimate"}
        seconds: {$ref: "#/components/schemas/Estimate"}
    Estimate:
      description: >-
        A mean and its 95% confidence interval. That is Wilson's for a share, so that no death in 10,000 fights still allows 4 in 10,000, and
        Student's for any other mean.
      type: object
      required: [mean, low, high]
      properties:
        mean: {type: number, format: double, description: The mean.}
        low: {type: number, format: double, description: The interval's lower end.}
        high: {type: number, format: double, description: The interval's upper end.}
    CauseCount:
      description: "The fights that ended one way. An unfinished or lost one is `standing`."
      type: object
      required: [status, cause, fights, share]
      properties:
        status: {$ref: "#/components/schemas/TargetStatus"}
        cause: {$ref: "#/components/schemas/TargetCause"}
        lost: {type: boolean, description: "Every attacker fell. It is left out when false."}
        fights: {type: integer, format: int64, minimum: 0, description: How many.}
        share: {$ref: "#/components/schemas/Estimate"}
    HistogramBar:
      description: The fights of one length.
      type: object
      required: [strikes, fights]
      properties:
        strikes: {type: integer, format: int64, minimum: 0, description: The length.}
        fights: {type: integer, format: int64, minimum: 0, description: How many.}
    ExampleFight:
      description: The first fight with one ending.
      type: object
      required: [status, cause, maimed, strikes, seed]
      properties:
        status: {$ref: "#/components/schemas/TargetStatus"}
        cause: {$ref: "#/components/schemas/TargetCause"}
        lost: {type: boolean, description: "Every attacker fell. It is left out when false."}
        maimed: {type: boolean, description: The target lost a part.}
        strikes: {type: integer, format: int64, minimum: 0, description: Its length.}
        seed: {type: string, description: "To replay it, send this as a simulation's `fight`. The attackers' strike n, from 1, has this seed followed by `/n`."}
    FightBlow:
      description: "One attack of a fight, and how it left whoever was struck."
      type: object
      required: [seed, seconds, striker, struck, hit_chance, dodge_chance, outcome, tool, part, damage, preserved, destroyed, pain, suppression, moving, status, cause]
      properties:
        seed: {type: string, description: "Its dice, as the strike route takes them."}
        seconds: {type: number, format: double, minimum: 0, x-unit: seconds, description: "Its time in a brawl, or else 0."}
        striker: {type: integer, format: int64, minimum: 0, description: "Who strikes: an attacker, from 1, or 0 for the defender."}
        struck: {type: integer, format: int64, minimum: 0, description: "Who is struck: an attacker, from 1, or 0 for the target."}
        hit_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The chance that it was on target.}
        dodge_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The chance, then, that it was dodged."}
        outcome: {$ref: "#/components/schemas/StrikeOutcome"}
        tool: {type: string, description: "The tool, or empty if the blow did not land."}
        part: {type: string, description: "The part, or empty if the blow did not land."}
        damage: {type: number, format: double, minimum: 0, x-unit: hit points, description: What the tool took from the part.}
        preserved: {type: boolean, description: Mercy saved the part.}
        destroyed: {type: boolean, description: The part is gone.}
        pain: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The pain after it.}
        suppression: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: The suppression after it.}
        moving: {type: number, format: double, minimum: 0, maximum: 10, description: How well the limbs work after it.}
        status: {$ref: "#/components/schemas/TargetStatus"}
        cause: {$ref: "#/components/schemas/TargetCause"}
    RankRequest:
      description: >-
        A rule set whose bodies and weapons to rank. Left out, `attacker` is an unarmed human of melee 10. Each ranked weapon takes the place of its
        own, and strikes `target`: by default a human, or the first body of a set that has none. Each ranked body takes the place of that target's.
        Its gear goes on every row.
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: "The mercy rule set. With no `document` either, it is `mineuchi`."}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/MercyPatch"}
        show:
          type: string
          enum: [bodies, own, all]
          x-default: bodies
          description: "`bodies` is every body, and `all` every weapon too. `own` is the bodies and weapons in which the set differs from the built-in set that it is most like, or `bodies` if there are none. Default: `bodies`."
        attacker: {$ref: "#/components/schemas/Attacker"}
        target: {$ref: "#/components/schemas/TargetInput"}
        fights: {type: integer, minimum: 1, maximum: 1000000, x-default: 1000, description: "How many fights to play for each body and weapon: at most 1,000,000 in all, where a weapon with extra damage counts twice. Left out, it is lowered to fit. Default: `1000`."}
        max_strikes: {type: integer, minimum: 1, maximum: 1000, x-default: 1000, description: "A fight that lasts longer is unfinished. Default: `1000`."}
        seed: {type: string, maxLength: 200, description: "Decides every fight. Left out, the server picks one."}
    Ranking:
      description: "How one attacker's fights end against each body of a rule set, and with each weapon."
      type: object
      required: [rules, seed, fights, max_strikes, attacker, bodies]
      properties:
        rules: {type: string, description: The rule set that was played.}
        seed: {type: string, description: The seed that was used.}
        fights: {type: integer, format: int64, minimum: 0, description: How many fights were played for each body and weapon.}
        max_strikes: {type: integer, format: int64, minimum: 0, description: The most strikes that a fight was allowed.}
        attacker: {$ref: "#/components/schemas/Attacker"}
        bodies: {type: array, items: {$ref: "#/components/schemas/BodyRisk"}, description: "The most often `killed` first, and of equals the most often `maimed`."}
        weapons: {type: array, items: {$ref: "#/components/schemas/WeaponRisk"}, description: "In the same order. Absent if none was ranked."}
    BodyRisk:
      description: "The `FightFigures` of one body. `killed` is the share that lost a vital part or died of its injuries; the rest of `dead` died on falling."
      type: object
      required: [body, kind, killed, maimed, downed, dead, unfinished, strikes, no_safe_mobility]
      properties:
        body: {type: string, description: The body.}
        kind: {type: string, description: Its kind.}
        killed: {$ref: "#/components/schemas/Estimate"}
        maimed: {$ref: "#/components/schemas/Estimate"}
        downed: {$ref: "#/components/schemas/Estimate"}
        dead: {$ref: "#/components/schemas/Estimate"}
        unfinished: {$ref: "#/components/schemas/Estimate"}
        strikes: {$ref: "#/components/schemas/Estimate"}
        no_safe_mobility: {type: boolean, description: "It has no part that mercy's mobility pick can strike."}
        warnings: {type: array, items: {$ref: "#/components/schemas/StrikeWarning"}, description: "What the request's `target` has, and this body cannot use."}
    WeaponRisk:
      description: "The figures of a `BodyRisk`, for one weapon."
      type: object
      required: [weapon, body, tool, mercy_off_because, killed, maimed, downed, dead, unfinished, strikes, extra_kills]
      properties:
        weapon: {type: string, description: The weapon.}
        body: {type: string, description: "The body that it struck. Empty for a `target` with its own `parts`."}
        tool: {type: string, description: "What mercy strikes with, which may be a fist. Empty if mercy does not apply."}
        mercy_off_because: {$ref: "#/components/schemas/MercyOffReason"}
        killed: {$ref: "#/components/schemas/Estimate"}
        maimed: {$ref: "#/components/schemas/Estimate"}
        downed: {$ref: "#/components/schemas/Estimate"}
        dead: {$ref: "#/components/schemas/Estimate"}
        unfinished: {$ref: "#/components/schemas/Estimate"}
        strikes: {$ref: "#/components/schemas/Estimate"}
        killed_without_extra: {$ref: "#/components/schemas/Estimate"}
        extra_kills:
          type: boolean
          description: "A weapon with extra damage is also played without it, on the same dice, which gives `killed_without_extra`. This is true if it killed only with it, or if the intervals do not meet."
        warnings: {type: array, items: {$ref: "#/components/schemas/StrikeWarning"}, description: "What the request's `target` has, and its body cannot use."}
    AuditRequest:
      description: "A player's build. It needs `rules` or `document`."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The pacifist rule set.}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/PacifistPatch"}
        loadout: {type: array, items: {$ref: "#/components/schemas/LoadoutItem"}, maxItems: 1000, description: What deals damage or acts for the player.}
        flags: {type: array, items: {type: string, minLength: 1, maxLength: 200}, maxItems: 1000, description: The flags that the player has on entry.}
    LoadoutItem:
      description: "One item or ability, with exactly one of `source` and `action`."
      type: object
      additionalProperties: false
      properties:
        name: {type: string, maxLength: 200, description: "What to call it. Left out, its source or action."}
        source: {type: string, maxLength: 200, description: The source of damage that it is.}
        action: {type: string, maxLength: 200, description: The action that it takes.}
        can_disable: {type: boolean, x-default: false, description: "The player can turn it off. Default: `false`."}
    AuditReport:
      description: What a build does to the route.
      type: object
      required: [rules, viable, findings, missing_flags, violence_locks, lock_survives_retry, locked_by, locked_once_met_by, locked_on_entry, rewards]
      properties:
        rules: {type: string, description: The rule set that was studied.}
        viable: {type: boolean, description: "No finding blocks the route, no flag is missing, and it is not locked on entry."}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}, description: "One for each item, in the loadout's order."}
        missing_flags: {type: array, items: {type: string}, description: The flags that the route needs and the player lacks.}
        violence_locks: {type: boolean, description: Some damage or action shuts the route.}
        lock_survives_retry: {type: boolean, description: It then stays shut for good.}
        locked_by: {type: array, items: {type: string}, description: "What shuts the route at any time: sources, actions and named triggers, with `triggers` for any that have no name, and `lock_when` if the rules have one."}
        locked_once_met_by: {type: array, items: {type: string}, description: What shuts it only once the condition is met.}
        locked_on_entry: {type: boolean, description: "`lock_when` or a trigger shuts the route at the start, with these flags."}
        rewards: {$ref: "#/components/schemas/RewardDifference"}
    Finding:
      description: What one item does to the route.
      type: object
      required: [name, source, action, can_disable, effect, foes, blocks, message, remedies]
      properties:
        name: {type: string, description: The item's name.}
        source: {type: string, description: "Its source of damage, or empty."}
        action: {type: string, description: "Its action, or empty."}
        can_disable: {type: boolean, description: As sent.}
        effect: {$ref: "#/components/schemas/Effect"}
        foes: {type: array, items: {type: string}, maxItems: 16, description: "The foes of a group on which it has that effect, its worst. Empty for a boss."}
        blocks: {type: boolean, description: "It cannot be turned off, and breaks the route or always ends the fight without sparing. It breaks the route if its effect, its `on_fail` or the effect of a trigger that it can fire is not neutral."}
        message: {type: string, description: "The same, in words."}
        remedies: {type: array, items: {$ref: "#/components/schemas/Remedy"}, description: "What the designer can do, if it blocks."}
    Remedy:
      description: One way to let a blocking item in.
      type: object
      required: [code, message]
      properties:
        code: {type: string, enum: [class_neutral, lend_replacement, warn_before_entry], description: Which remedy it is.}
        message: {type: string, description: How to apply it.}
    RewardDifference:
      description: How the two results' rewards differ.
      type: object
      required: [differ, only_spared, only_defeated, both, endings]
      properties:
        differ: {type: boolean, description: They are not the same.}
        only_spared: {type: array, items: {type: string}, description: Given only for a spare.}
        only_defeated: {type: array, items: {type: string}, description: Given only for a kill.}
        both: {type: array, items: {type: string}, description: Given either way.}
        endings: {type: array, items: {$ref: "#/components/schemas/EndingRewards"}, maxItems: 1700, description: What each ending gives in place of these.}
    EndingRewards:
      description: What one ending gives.
      type: object
      required: [name, foe, by, result, rewards]
      properties:
        name: {type: string, description: The ending's name.}
        foe: {type: string, description: "Its foe in a group. Empty for a boss's, or a group's own."}
        by: {type: string, description: "An action, `spare`, `kill`, `party_down` or `trigger`."}
        result: {type: string, enum: [spared, defeated, escaped, mixed, lost], description: "The result that it gives, which is never `mixed`."}
        rewards: {type: array, items: {type: string}, maxItems: 1000, description: Its rewards.}
    DescribeRequest:
      description: "The rule set to describe. It needs `rules`, `document` or a `state`, which adds `checks` to the reply. Those use the state's own story, and read no ledger."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The pacifist rule set.}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/PacifistPatch"}
        state: {$ref: "#/components/schemas/EncounterStateInput"}
    RouteDescription:
      description: "What a route asks of the players. For a group, each list has the foes' in order."
      type: object
      required: [rules, actions, protected_actors, sources, flags, endings, foes, clock, variables, actors, says]
      properties:
        rules: {type: string, description: The rule set that was described.}
        clock: {type: string, enum: [seconds, turns], description: What its times are counted in.}
        actions: {type: array, items: {type: string}, description: "The actions that the start, the condition and the triggers name, once each."}
        protected_actors: {type: array, items: {type: string}, description: The actors whom the condition says to keep from harm.}
        sources: {type: array, items: {type: string}, description: "The sources of damage that move a meter or fire a trigger, or that an ending asks about."}
        flags: {type: array, items: {type: string}, description: "The flags that `requires` or a check asks about, and that no other foe's result gives."}
        variables: {type: array, items: {type: string}, description: "The variables, which a `set` event or a start may name."}
        actors: {type: array, items: {type: string}, description: The actors whom a check asks about.}
        says: {type: array, items: {type: string}, description: "The names of the `say` signals that triggers can raise."}
        endings: {type: array, items: {$ref: "#/components/schemas/EndingName"}, maxItems: 1700, description: "The endings, in order."}
        foes: {type: array, items: {type: string}, maxItems: 16, description: "The names of a group's foes. Empty for a boss."}
        checks: {type: array, items: {$ref: "#/components/schemas/CheckValue"}, maxItems: 17000, description: "If the request has a `state`, how each check of the rules stands in it."}
    CheckValue:
      description: One check of a rule set, answered for a snapshot.
      type: object
      required: [foe, place, name, asks, holds]
      properties:
        foe: {type: string, description: "Its foe in a group, or empty."}
        place: {type: string, description: "Where it stands: `requires`, `lock_when`, `holds`, `count`, `ending` or `trigger`."}
        name: {type: string, description: "The counted action; the ending's name; the trigger's name, its `by` or `triggered`; or else empty."}
        asks: {type: string, description: "The check in words, for a designer."}
        holds: {type: boolean, description: "Whether it is true. One that asks about a blow's source is true if any blow would pass it."}
    EndingName:
      description: One ending of a rule set.
      type: object
      required: [name, foe, by, result]
      properties:
        name: {type: string, description: The ending's name.}
        foe: {type: string, description: "Its foe in a group. Empty for a boss's, or a group's own."}
        by: {type: string, description: "An action, `spare`, `kill`, `party_down` or `trigger`."}
        result: {type: string, enum: [spared, defeated, escaped, mixed, lost], description: "The result that it gives, which is never `mixed`."}
    PlaytestRequest:
      description: "Who plays an encounter, and how often. It needs `rules` or `document`."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The pacifist rule set.}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/PacifistPatch"}
        player: {$ref: "#/components/schemas/SimulatedPlayer"}
        goal: {type: string, maxLength: 200, description: "The name of an ending to play for. Left out, it is `spared`: every foe is spared, in any way."}
        attempts: {type: integer, minimum: 1, maximum: 100, x-default: 1, description: "The most attempts that the player makes, if the rules allow so many. Default: `1`."}
        start: {$ref: "#/components/schemas/EncounterStart"}
        assists: {$ref: "#/components/schemas/AssistsInput"}
        fights: {type: integer, minimum: 1, maximum: 1000000, x-default: 10000, description: "How many fights to play. Times a sweep's values, at most 1,000,000. Default: `10000`."}
        seed: {type: string, maxLength: 200, description: "Decides every fight. Left out, the server picks one."}
        sweep: {$ref: "#/components/schemas/Sweep"}
        solve: {$ref: "#/components/schemas/Solve"}
        fight: {type: string, maxLength: 200, description: "The seed of one of the reply's `examples`. It adds that fight's `events` to the reply."}
    PlaytestCompareRequest:
      description: "An encounter to play under two rule sets. With no `against` or `against_document`, the baseline is the same rule set without `overrides`."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The pacifist rule set.}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/PacifistPatch"}
        against: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The baseline.}
        against_document: {type: string, description: "The text of an unpublished baseline, in place of `against`."}
        against_overrides: {$ref: "#/components/schemas/PacifistPatch"}
        player: {$ref: "#/components/schemas/SimulatedPlayer"}
        goal: {type: string, maxLength: 200, description: "The name of an ending to play for. Left out, it is `spared`: every foe is spared, in any way."}
        attempts: {type: integer, minimum: 1, maximum: 100, x-default: 1, description: "The most attempts that the player makes, if the rules allow so many. Default: `1`."}
        start: {$ref: "#/components/schemas/EncounterStart"}
        assists: {$ref: "#/components/schemas/AssistsInput"}
        fights: {type: integer, minimum: 1, maximum: 1000000, x-default: 10000, description: "How many fights to play. Times a sweep's values, at most 1,000,000. Default: `10000`."}
        seed: {type: string, maxLength: 200, description: "Decides every fight. Left out, the server picks one."}
        sweep: {$ref: "#/components/schemas/Sweep"}
    SimulatedPlayer:
      description: |-
        How well someone plays. What a request leaves out is that of the player whom they are `like`. A reply has every figure.

        The player knows the way to its goal, and finds it again after a setback. Of several ways, it takes the one that went best in 400 practice
        attempts. It retries while attempts remain.

        It has a witness's moves: it sets the game's flags, strikes as hard as it needs, and makes as many moves in a turn as the rules allow. So its
        times leave out the game's own fighting. It cannot see the dice, and gets the best odds that it can before a roll. It never presses before the
        condition is met, so a `buffer` helps only up to `choice.delay`.

        It works on up to four foes side by side, and on more in turn unless one action serves them all. Several `start.players` each react to an
        offer, and otherwise play as one.
      type: object
      additionalProperties: false
      properties:
        like: {type: string, maxLength: 200, description: "`quick`, `typical`, `slow` or `clumsy`, whose figures are assumptions. Left out, it is `typical`, who reacts in 0.4 s, never slips and is never hit. `quick` reacts in 0.25 s, and `slow` in 0.8 s. `clumsy` slips 6 times a minute or in one turn of ten, and is hit by one attack in five."}
        reaction: {$ref: "#/components/schemas/ReactionTime"}
        slips_per_minute: {type: number, format: double, minimum: 0, maximum: 600, description: "Mistakes, at random moments, under a clock of seconds."}
        slip_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The chance of a mistake in each turn, under a clock of turns. It comes as the turn begins. A turn that only takes the offer has none."}
        slip: {type: string, maxLength: 200, description: "The action or source of damage that a mistake is. As damage it takes no health. Left out, it is `attack`."}
        hit_chance: {type: number, format: double, minimum: 0, maximum: 1, x-unit: fraction, description: "The chance that each attack of the pattern lands, as it starts."}
        hits: {type: integer, minimum: 1, maximum: 1000000, x-default: 3, description: "So many hits fell the player. Default: `3`."}
    ReactionTime:
      description: >-
        The time from a move's becoming possible to its being made. It is drawn anew each time, from the log-normal distribution with these quantiles.
        The move is made even if it is then too late. Turns ignore it.
      type: object
      additionalProperties: false
      properties:
        median: {type: number, format: double, minimum: 0, maximum: 600, x-unit: seconds, description: Half of all reactions are within this.}
        p95: {type: number, format: double, minimum: 0, maximum: 600, x-unit: seconds, description: "19 in 20 are within this. Left out, it is twice the median."}
    Playtest:
      description: "How the encounter as sent tends to go, in the terms of `PlaytestFigures`. It has a `sweep` or `solved` if the request asked."
      type: object
      required: [rules, seed, fights, clock, player, goal, max_attempts, start]
      properties:
        rules: {type: string, description: The rule set that was played.}
        seed: {type: string, description: The seed that was used.}
        fights: {type: integer, format: int64, minimum: 0, description: How many fights were played.}
        clock: {type: string, enum: [seconds, turns], description: "What the figure `seconds` counts."}
        player: {$ref: "#/components/schemas/SimulatedPlayer"}
        goal: {type: string, description: "The ending that was played for, or `spared`."}
        max_attempts: {type: integer, minimum: 1, maximum: 100, description: "The request's `attempts`, or fewer if the rules allow no more."}
        start: {$ref: "#/components/schemas/EncounterStart"}
        assists: {$ref: "#/components/schemas/Assists"}
        no_way: {type: string, description: "A sentence for people, if no fight had a way to the goal. There are then no figures, steps or examples."}
        reached: {$ref: "#/components/schemas/Estimate"}
        first_try: {$ref: "#/components/schemas/Estimate"}
        attempts: {$ref: "#/components/schemas/Estimate"}
        seconds: {$ref: "#/components/schemas/Estimate"}
        steps: {type: array, items: {$ref: "#/components/schemas/StepCount"}, description: The steps of all the fights.}
        examples: {type: array, items: {$ref: "#/components/schemas/PlaytestFailure"}, maxItems: 100, description: "The ways of failing, the most common first."}
        solved: {$ref: "#/components/schemas/Solved"}
        sweep: {$ref: "#/components/schemas/PlaytestSweep"}
        events: {type: array, items: {$ref: "#/components/schemas/Event"}, maxItems: 10000, description: "The fight that the request's `fight` names. Send them to `advance` with this reply's `start` and `assists`, under the same rules and overrides. If a parameter of the rules was solved for, override that too."}
    PlaytestSweep:
      description: A playtest at each value of a parameter.
      type: object
      required: [parameter, points]
      properties:
        parameter: {type: string, description: The parameter.}
        points: {type: array, items: {$ref: "#/components/schemas/PlaytestPoint"}, maxItems: 101, description: In the order of its values.}
    PlaytestPoint:
      description: "A `PlaytestOutcome` at one value of a sweep."
      type: object
      required: [value]
      properties:
        value: {description: The parameter's value.}
        no_way: {type: string, description: "A sentence for people, if no fight had a way to the goal. There are then no figures, steps or examples."}
        reached: {$ref: "#/components/schemas/Estimate"}
        first_try: {$ref: "#/components/schemas/Estimate"}
        attempts: {$ref: "#/components/schemas/Estimate"}
        seconds: {$ref: "#/components/schemas/Estimate"}
        steps: {type: array, items: {$ref: "#/components/schemas/StepCount"}, description: The steps of all the fights.}
        examples: {type: array, items: {$ref: "#/components/schemas/PlaytestFailure"}, maxItems: 100, description: "The ways of failing, the most common first."}
    PlaytestComparison:
      description: "The same fights under two rule sets. `difference` is `result` less `against_result`, in the figures that both have. It goes fight by fight, except for a mean over different fights on each side, whose margins are combined."
      type: object
      required: [rules, against, seed, fights, clock, player, goal, max_attempts, start, changes, result, against_result, difference]
      properties:
        rules: {type: string, description: The rule set under study.}
        against: {type: string, description: The baseline.}
        seed: {type: string, description: The seed that was used.}
        fights: {type: integer, format: int64, minimum: 0, description: How many fights were played.}
        clock: {type: string, enum: [seconds, turns], description: "What the figure `seconds` counts."}
        player: {$ref: "#/components/schemas/SimulatedPlayer"}
        goal: {type: string, description: "The ending that was played for, or `spared`."}
        max_attempts: {type: integer, minimum: 1, maximum: 100, description: "The request's `attempts`, or fewer if the rules allow no more."}
        start: {$ref: "#/components/schemas/EncounterStart"}
        assists: {$ref: "#/components/schemas/Assists"}
        changes: {type: array, items: {$ref: "#/components/schemas/ParameterChange"}, description: "The parameters that differ, from the baseline to the rule set under study."}
        result: {$ref: "#/components/schemas/PlaytestOutcome"}
        against_result: {$ref: "#/components/schemas/PlaytestOutcome"}
        difference: {$ref: "#/components/schemas/PlaytestFigures"}
        sweep: {$ref: "#/components/schemas/PlaytestComparisonSweep"}
    PlaytestComparisonSweep:
      description: A comparison at each value of a parameter.
      type: object
      required: [parameter, points]
      properties:
        parameter: {type: string, description: The parameter.}
        points: {type: array, items: {$ref: "#/components/schemas/PlaytestComparisonPoint"}, maxItems: 101, description: In the order of its values.}
    PlaytestComparisonPoint:
      description: "Both outcomes, and their difference, at one value of a sweep."
      type: object
      required: [value, result, against_result, difference]
      properties:
        value: {description: The parameter's value.}
        result: {$ref: "#/components/schemas/PlaytestOutcome"}
        against_result: {$ref: "#/components/schemas/PlaytestOutcome"}
        difference: {$ref: "#/components/schemas/PlaytestFigures"}
    PlaytestOutcome:
      description: "`PlaytestFigures` with the detail behind them, or else `no_way`."
      type: object
      properties:
        no_way: {type: string, description: "A sentence for people, if no fight had a way to the goal. There are then no figures, steps or examples."}
        reached: {$ref: "#/components/schemas/Estimate"}
        first_try: {$ref: "#/components/schemas/Estimate"}
        attempts: {$ref: "#/components/schemas/Estimate"}
        seconds: {$ref: "#/components/schemas/Estimate"}
        steps: {type: array, items: {$ref: "#/components/schemas/StepCount"}, description: The steps of all the fights.}
        examples: {type: array, items: {$ref: "#/components/schemas/PlaytestFailure"}, maxItems: 100, description: "The ways of failing, the most common first."}
    PlaytestFigures:
      description: "`reached` and `first_try` are the shares of all fights that reached the goal, at all and in the first attempt. `attempts` and `seconds` are means over those that reached it, and are absent if none did. Under a clock of turns, `seconds` counts turns."
      type: object
      properties:
        reached: {$ref: "#/components/schemas/Estimate"}
        first_try: {$ref: "#/components/schemas/Estimate"}
        attempts: {$ref: "#/components/schemas/Estimate"}
        seconds: {$ref: "#/components/schemas/Estimate"}
    PlaytestFailure:
      description: "The fights whose last attempt failed one way. In a group, it is about the foe that was the trouble."
      type: object
      required: [reason, status, cause, fights, share, seed]
      properties:
        reason: {type: string, enum: [out_of_reach, no_way_found, felled, other_result, out_of_time], description: "Why the player stopped: the attempt could no longer succeed; the search for a way met its bound; the player fell; the fight ended some other way; or 10 minutes, 1,000 turns or 10,000 moves passed."}
        status: {$ref: "#/components/schemas/EncounterStatus"}
        cause: {type: string, description: "The snapshot's `disqualifier`, which may be empty."}
        foe: {type: string, description: The foe of a group.}
        result: {$ref: "#/components/schemas/EncounterResult"}
        ending: {type: string, description: "The ending that was taken, if any."}
        fights: {type: integer, format: int64, minimum: 1, description: How many.}
        share: {$ref: "#/components/schemas/Estimate"}
        seed: {type: string, description: "That of the first such fight. To see it, send this as `fight`."}
    CheckRequest:
      description: "The rule set to check. It needs `rules` or `document`. Any `assists` are in force throughout; send them with the witness too."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The pacifist rule set.}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/PacifistPatch"}
        assists: {$ref: "#/components/schemas/AssistsInput"}
        story: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, maxItems: 10000, description: "The only past to search in. Left out or empty, it looks for a story that opens each way."}
    CheckReport:
      description: Whether a pacifist rule set is sound.
      type: object
      required: [rules, clock, ok, search, start, witness, scenarios, endings, warnings]
      properties:
        rules: {type: string, description: The rule set that was checked.}
        clock: {type: string, enum: [seconds, turns], description: What its times are counted in.}
        ok: {type: boolean, description: "Each route can be finished, a group needs no kill, and every ending and scenario is ok. Warnings do not count."}
        search: {$ref: "#/components/schemas/WitnessSearch"}
        start: {$ref: "#/components/schemas/EncounterStart"}
        witness: {type: array, items: {$ref: "#/components/schemas/Event"}, description: "Events that reach `spared` from `start` if that can be done, and else another result. None if the search failed. Under turns they have no `at`. To play them, send them to `advance` with `start`. A last `resume` only runs the clock, and is rejected."}
        scenarios: {type: array, items: {$ref: "#/components/schemas/Scenario"}, description: "The ten races, or none without a witness."}
        endings: {type: array, items: {$ref: "#/components/schemas/EndingCheck"}, maxItems: 1700, description: "Each ending, in the order of the rules, foe by foe, with a group's own."}
        warnings: {type: array, items: {$ref: "#/components/schemas/CheckWarning"}, description: What players may find unfair.}
    EndingCheck:
      description: >-
        Whether one ending can apply, and how it fares against a lethal blow. Its witness may kill other foes, and may have a story of its own. A race
        is sound if it leaves one result and one record, and `choice.tie` decides a dead heat, since the blow is another player's. The endings share
        one bound on the search, which is enough for a few hundred.
      type: object
      required: [name, foe, by, result, ok, verdict, message, start, witness, races]
      properties:
        name: {type: string, description: The ending's name.}
        foe: {type: string, description: "Its foe in a group. Empty for a boss's, or a group's own."}
        by: {type: string, description: "An action, `spare`, `kill`, `party_down` or `trigger`."}
        result: {type: string, enum: [spared, defeated, escaped, mixed, lost], description: "The result that it gives, which is never `mixed`."}
        ok: {type: boolean, description: "It was found and every race was sound, or it needs a group."}
        verdict: {type: string, enum: [found, never, gave_up, needs_group], description: "After `gave_up`, it may still apply. `needs_group` is for a foe checked by itself, whose ending needs another to be standing."}
        message: {type: string, description: "The same in words, with the likely cause or the first race that went wrong."}
        start: {$ref: "#/components/schemas/EncounterStart"}
        witness: {type: array, items: {$ref: "#/components/schemas/Event"}, maxItems: 10000, description: "Events that reach the ending from `start`, and then kill any foes that are left. None unless it was found."}
        races: {type: array, items: {$ref: "#/components/schemas/EndingRace"}, maxItems: 3, description: "A lethal blow just before, with and just after it, or under turns only with it. None unless it was found."}
    EndingRace:
      description: "A lethal blow near an ending, played before and after it in the list of events."
      type: object
      required: [offset, at, applied, spared, defeated, escaped, mixed, lost, undecided]
      properties:
        offset: {type: number, format: double, minimum: -0.001, maximum: 0.001, x-unit: seconds, description: "How far from the ending the blow was. Under turns it is 0."}
        at: {type: number, format: double, x-unit: seconds, description: "When that was: a time, or a turn."}
        applied: {type: integer, format: int64, minimum: 0, description: Orderings in which the ending applied.}
        spared: {type: integer, format: int64, minimum: 0, description: Orderings in which its foe was spared.}
        defeated: {type: integer, format: int64, minimum: 0, description: Orderings in which its foe was killed.}
        escaped: {type: integer, format: int64, minimum: 0, description: "Orderings in which its foe's result was `escaped`."}
        mixed: {type: integer, format: int64, minimum: 0, description: "Always 0, since one foe's result is never `mixed`."}
        lost: {type: integer, format: int64, minimum: 0, description: "Orderings in which its foe's result was `lost`."}
        undecided: {type: integer, format: int64, minimum: 0, description: Orderings in which its foe had no result.}
    WitnessSearch:
      description: |-
        How the search for a witness went. For picks it tries about 200 seeds, and more for a rare entry among the first three rolls. For formulas it
        tries a spread of starts, amounts, waits, stories and attempts, and it brings the players whom `actor` checks name. Under turns, it waits by
        `end_turn`. In a group it leaves a foe half done at most once before another's result, and never resets one to hold it back; where turns or
        drift run against the foes, it also tries mixing their moves. Its bounds are 9,990 moves in a route, 64 stories, and 40,000 states and 400,000
        moves tried (fewer for large rules).

        Its moves are waiting, and the actions, amounts, damage, flags and phases that the rules name. It heals only to get back within a check's
        bound. It makes every roll succeed, by `start.seed` or else by the action's `amount`. If the rules ask about the story, it supplies a
        `start.story` that opens the way, which a group's foes share.

        It earns what the rules give. It never sets or clears a flag that a trigger can set, and never sets a variable that drifts or that a trigger
        changes. If the game changes one of those too, it should do so through a trigger. Any other variable is the game's, and a witness may `set`
        it.

        It takes a group's foes in any order that works, or spares all that are left at once. `alone`, and one foe's story flags in another's checks,
        come only from results.
      type: object
      required: [verdict, states, message]
      properties:
        verdict: {type: string, enum: [found, exhausted, gave_up], description: "`exhausted` tried every move from every state, within one attempt. After `gave_up`, a witness may still exist."}
        states: {type: integer, format: int64, minimum: 0, description: How many distinct states it reached.}
        message: {type: string, description: "The same, in words."}
    Scenario:
      description: >-
        One kind of race, played in every order at every critical moment. It cuts into the witness 1 ms before, at and 1 ms after each moment, with a
        lethal blow and with one that is 0.001 short. Under turns it falls in the turn of the result, and only the order differs. In a group, it is
        played on the last foe.
      type: object
      required: [name, orderings, results, ok, problem]
      properties:
        name:
          type: string
          enum: [same_frame, delayed_projectile, damage_over_time, split_vote, interruption, disconnect, rollback, retry_after_failure, checkpoint_reload, repeated_input]
          description: |
            Which race it is. Beside a spare, its steps are:

            - `same_frame`: a blow.
            - `delayed_projectile`: a shot fired before tracking began; a break between two calls.
            - `damage_over_time`: two ticks that share the damage.
            - `split_vote`: a second player votes to fight, and strikes.
            - `interruption`: a blow, an interruption, a resumption.
            - `disconnect`: a second player leaves, strikes, returns.
            - `rollback`: a blow; a return to an older snapshot, whose ending races the first to the ledger.
            - `retry_after_failure`: a blow, the player's fall, a retry. The whole route is then played again.
            - `checkpoint_reload`: a blow, a retry, a save from before the fight. The whole route is then played again.
            - `repeated_input`: a second spare, a blow, a call that is sent twice.
        orderings: {type: integer, format: int64, minimum: 0, description: How many histories were played.}
        results: {type: array, items: {$ref: "#/components/schemas/ScenarioResult"}, description: Who wins where.}
        ok: {type: boolean, description: "No history left two results or records, and each that ended left one."}
        problem: {type: string, description: "The first history that went wrong, or empty."}
    ScenarioResult:
      description: Who won a scenario's orderings at one time.
      type: object
      required: [moment, offset, at, lethal, spared, defeated, escaped, mixed, lost, undecided]
      properties:
        moment: {type: string, enum: [completion, offer, deadline, ending], description: "The critical moment. It is `ending` for a witness that takes no offer."}
        offset: {type: number, format: double, minimum: -0.001, maximum: 0.001, x-unit: seconds, description: "How far from it the race was. Under turns it is 0."}
        at: {type: number, format: double, x-unit: seconds, description: "When that was: a time, or a turn."}
        lethal: {type: boolean, description: "The damage was the boss's whole health, and not 0.001 less than it had left."}
        spared: {type: integer, format: int64, minimum: 0, description: Orderings that ended in a spare.}
        defeated: {type: integer, format: int64, minimum: 0, description: Orderings that ended in a kill.}
        escaped: {type: integer, format: int64, minimum: 0, description: Orderings that ended in an escape.}
        mixed: {type: integer, format: int64, minimum: 0, description: Orderings in which a group's foes ended differently.}
        lost: {type: integer, format: int64, minimum: 0, description: Orderings that the players lost.}
        undecided: {type: integer, format: int64, minimum: 0, description: Orderings with no result.}
    CheckWarning:
      description: |-
        Something that players may find unfair, or that the check could not settle.

        - `empty_wait`: no attack of the pattern falls in a restraint, a protection or a meter that only drifts, as timed for the fastest player. Or
          the pattern plays once from the start of the attempt, and a player can start late. It is not given under turns.
        - `defence_breaks_route`: an action is not neutral, and a word of its name is block, dash, defend, dodge, evade, guard, heal, jump, move,
          parry or roll.
        - `passive_breaks_route`: `aura`, `auto_attack`, `companion`, `hazard`, `reflect` or `thorns` is not neutral.
        - `silent_lock`: the route can be shut and `captions.failed` is empty, or a lock outlasts a retry, which no cue says beforehand.
        - `short_window`: a prompt lasts under 0.5 s.
        - `too_fast`: a route, or an ending that spares, was found only at over ten actions or blows a second. The first eight such witnesses are
          looked into.
        - `meter_stays_met`: a meter drifts away from its goal, and another node may be awaited after it is met. It does not drain again, as a
          variable would.
        - `start_not_repeated`: there is a `start.action`, and after a reset tracking starts again without it.
        - `unexplained_rewards`: the two results' rewards differ, and either lacks a `consequence`.
        - `needs_group`: a foe is checked by itself, and its route or an ending needs another to be standing.
        - `not_all_spared`: a foe of a group has no true offer, and no ending that spares.
        - `passive_damage_only`: a route or an ending needs the foe hurt, and only a passive source was found to work.
        - `nonlethal_ending`: an ending by `kill` asks for a `nonlethal` source, so only a `finish` can bring it.
        - `misspelt_flag`: a foe asks for a flag that nothing gives, within two letters of one that a trigger or another foe does.
        - `misread_trigger`: a trigger's `by` is an action that nothing else names, and is spelt like a kind of event or nearly like a source of
          damage.
      type: object
      required: [code, message, foe]
      properties:
        code: {type: string, enum: [empty_wait, defence_breaks_route, passive_breaks_route, silent_lock, short_window, unexplained_rewards, needs_group, not_all_spared, passive_damage_only, nonlethal_ending, misspelt_flag, meter_stays_met, start_not_repeated, too_fast, misread_trigger], description: Which warning it is.}
        message: {type: string, description: "What is wrong, and the mend."}
        foe: {type: string, description: "The foe of a group that it is about, or empty."}
    CampaignCheckRequest:
      description: "The campaign to check, by `rules` or `document`. With `story` or `endings`, the search starts from that past."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: The campaign.}
        document: {type: string, description: "The text of an unpublished campaign, in YAML or JSON. Not allowed with `rules`."}
        overrides: {$ref: "#/components/schemas/CampaignPatch"}
        story: {type: array, items: {$ref: "#/components/schemas/StoryCount"}, maxItems: 10000, description: "As in `ProgressRequest`."}
        endings: {type: array, items: {$ref: "#/components/schemas/PastEnding"}, maxItems: 20000, description: "As in `ProgressRequest`."}
        events: {type: boolean, x-default: false, description: "Gives each step of a path its `start` and `events`. The call is 422 if those come to over 200,000 events and story counts. Default: `false`."}
    CampaignReport:
      description: |-
        What can come of a campaign.

        The report is not `complete` in these cases:

        - The search of one fight gives up, or a group's foes can leave over 500 different stories.
        - A fight that comes back raises a count by over 1,000 toward a bound, or by over 30 in a formula that has none, such as a difference.
        - The game has too many kinds of story, as with twenty side fights and an ending for thirty kills. Counts are then followed only up to 3, and
          the other endings are looked for by playing at random.
      type: object
      required: [rules, ok, complete, message, fights, endings, forfeits, dead_ends, warnings]
      properties:
        rules: {type: string, description: The campaign that was checked.}
        ok: {type: boolean, description: "Every ending and fight is `found`, and every way through is proved to reach an ending. Forfeits and warnings do not count, nor does a fight that never opens after the request's `endings`."}
        complete: {type: boolean, description: "False if a search gave up where that may hide a forfeit or a warning. What is listed is proved all the same."}
        message: {type: string, description: "The verdict in words, with what gave up if anything did."}
        fights: {type: array, items: {$ref: "#/components/schemas/CampaignFightCheck"}, maxItems: 1000, description: In the document's order.}
        endings: {type: array, items: {$ref: "#/components/schemas/CampaignEndingCheck"}, maxItems: 100, description: In the document's order.}
        forfeits: {type: array, items: {$ref: "#/components/schemas/Forfeit"}, description: In the order of the fights.}
        dead_ends: {type: array, items: {$ref: "#/components/schemas/DeadEnd"}, description: Ways through that reach no ending.}
        warnings: {type: array, items: {$ref: "#/components/schemas/CampaignWarning"}, description: Likely mistakes.}
    CampaignVerdict:
      description: "How the search for a fight or an ending went. `never` is a proof, and anything short of one is `gave_up`."
      type: string
      enum: [found, never, gave_up]
    CampaignFightCheck:
      description: "A fight as the campaign has it, and whether it can open and end. One that the past has closed is `found`."
      type: object
      required: [name, rules, after, when, repeat, optional, verdict, cause]
      properties:
        name: {type: string, description: The fight's name.}
        rules: {type: string, description: "The rule version that was checked, as `name@version`."}
        after: {type: array, items: {type: string}, description: The fights that it waits for.}
        when: {type: string, description: "Its check in words, or empty."}
        repeat: {$ref: "#/components/schemas/Repeat"}
        optional: {type: boolean, description: Nothing waits for it.}
        verdict: {$ref: "#/components/schemas/CampaignVerdict"}
        cause: {type: string, description: "Why it was not found, or empty."}
    CampaignEndingCheck:
      description: Whether the game can end in one way.
      type: object
      required: [name, verdict, path, cause]
      properties:
        name: {type: string, description: The ending's name.}
        verdict: {$ref: "#/components/schemas/CampaignVerdict"}
        path: {type: array, items: {$ref: "#/components/schemas/PathStep"}, description: "Encounters that lead to it, in order. None unless it was found."}
        cause: {type: string, description: "Why it was not found, or empty."}
    PathStep:
      description: "One encounter of a path. Its `start` and `events` are given on request; sent to `advance` with the fight's rules, they play it."
      type: object
      required: [fight, result, ending]
      properties:
        fight: {type: string, description: The fight's name in the campaign.}
        result: {$ref: "#/components/schemas/EncounterResult"}
        ending: {type: string, description: "The fight's own ending that gives the result, or empty."}
        start: {$ref: "#/components/schemas/EncounterStart"}
        events: {type: array, items: {$ref: "#/components/schemas/Event"}, description: "What the players do from `start`."}
    Forfeit:
      description: "A way for a fight to end that, in some story, puts out of reach an ending that was within it."
      type: object
      required: [fight, result, ending, loses, warned]
      properties:
        fight: {type: string, description: The fight's name in the campaign.}
        result: {$ref: "#/components/schemas/EncounterResult"}
        ending: {type: string, description: "The fight's own ending that gives the result, or empty."}
        loses: {type: array, items: {type: string}, maxItems: 100, description: The names of those endings of the game.}
        warned: {type: boolean, description: "It has a `consequence` to show beforehand. No cue shows that of an ending that is `hidden`, comes by a trigger or `party_down`, or turns a kill into something else. In a group, each foe who is not spared needs one."}
    DeadEnd:
      description: A way through that reaches no ending.
      type: object
      required: [fight, path, message]
      properties:
        fight: {type: string, description: "The fight that can never be finished after `path`. If it is empty, the game is over and no ending holds."}
        path: {type: array, items: {$ref: "#/components/schemas/PathStep"}, description: "Encounters that lead there, in order."}
        message: {type: string, description: "The same, in words."}
    CampaignWarning:
      description: |-
        A likely mistake in a campaign or its fights.

        - `flag_never_given`: a flag is asked about, and no fight gives it.
        - `never_open`: no way through opens a fight.
        - `ending_never`: no story of this game opens a boss's own ending or route.
        - `repeated_reward`: a fight that comes back can pay a reward without end.
      type: object
      required: [code, message, fight]
      properties:
        code: {type: string, enum: [flag_never_given, never_open, ending_never, repeated_reward], description: Which warning it is.}
        message: {type: string, description: "What is wrong, and the mend."}
        fight: {type: string, description: "The fight that it is about. Empty if it is about one of the game's endings."}
    ReplayRequest:
      description: "The rules to replay records under. It needs `rules` or `document`."
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: A rule set of either system.}
        document: {type: string, description: "The text of an unpublished rule document, in YAML or JSON. Not allowed with `rules`."}
        overrides: {type: object, additionalProperties: true, description: "A `MercyPatch` or a `PacifistPatch`, as the rule set needs."}
        filter: {$ref: "#/components/schemas/ReplayFilter"}
        limit: {type: integer, minimum: 0, maximum: 1000000, x-default: 10000, description: "How many of the newest records to replay. 0 reads as left out. Default: `10000`."}
    ReplayFilter:
      description: Chooses among the records of the kind that the rules decide.
      type: object
      additionalProperties: false
      properties:
        rules: {type: string, pattern: "^[a-z0-9][a-z0-9._-]{0,63}(@[a-z0-9][a-z0-9._-]{0,63})?$", description: "The version that made them, or a name for all its versions."}
        kind: {$ref: "#/components/schemas/RecordKind"}
        result: {$ref: "#/components/schemas/RecordResult"}
        since: {type: string, description: "An RFC 3339 time or a date, inclusive."}
        until: {type: string, description: "An RFC 3339 time or a date, exclusive."}
        playthrough: {type: string, maxLength: 200, description: Only records of this playthrough.}
        owner: {type: string, maxLength: 200, description: Only records of this owner.}
        id: {type: string, maxLength: 200, description: "Only the strike or round that was sent with this id. One that named a playthrough is found only with that `playthrough`."}
    ReplayReport:
      description: "What other rules would have done to recorded play. Unless the filter gave it, the `kind` of `strike` stands for rounds too."
      type: object
      required: [rules, kind, records, unchanged, changed, skipped, more, shifts, changes, skips]
      properties:
        rules: {type: string, description: The rule set that was played.}
        kind: {$ref: "#/components/schemas/RecordKind"}
        records: {type: integer, format: int64, minimum: 0, description: The sum of the next three.}
        unchanged: {type: integer, format: int64, minimum: 0, description: Records that come out the same.}
        changed: {type: integer, format: int64, minimum: 0, description: Records that come out differently.}
        skipped: {type: integer, format: int64, minimum: 0, description: Records that cannot be replayed.}
        more: {type: boolean, description: "Older records match too, beyond `limit`."}
        shifts: {type: array, items: {$ref: "#/components/schemas/ResultShift"}, description: The changed records by their old and new result.}
        changes: {type: array, items: {$ref: "#/components/schemas/ChangedRecord"}, maxItems: 100, description: The newest 100 that changed.}
        skips: {type: array, items: {$ref: "#/components/schemas/SkippedRecord"}, maxItems: 100, description: The newest 100 that were skipped.}
        note: {type: string, description: "For encounters: a sentence which says that a replay cannot tell whether the rules are harder."}
        compare: {type: string, description: "For encounters: the command that can tell, for a POSIX shell. It reads a `document` from standard input."}
        recorded_under: {type: string, description: "For encounters: the version of this boss's newest record, to send as `against` to `/v1/pacifist/compare`. With no record, it is the filter's rules, or else the set's name."}
    ResultShift:
      description: "The changed records that went from one result to another, which may be the same."
      type: object
      required: [from, to, records]
      properties:
        from: {type: string, description: The recorded result.}
        to: {type: string, description: "The new one, or empty for an encounter that the request no longer ends."}
        records: {type: integer, format: int64, minimum: 0, description: How many.}
    ChangedRecord:
      description: >-
        A record that would have come out differently. Another ending, foe's result or variable is a change, but another chance with the same outcome
        is not. A round is one record, and lists its first 100 changed fields.
      type: object
      required: [resolution_id, rules, fields]
      properties:
        resolution_id: {type: string, description: The record's id.}
        rules: {type: string, description: The version that made it.}
        fields: {type: array, items: {$ref: "#/components/schemas/FieldChange"}, description: Where the replies differ.}
    FieldChange:
      description: A value of a reply that differs.
      type: object
      required: [path, from, to]
      properties:
        path: {type: string, description: "Its place, such as `target.status`."}
        from: {description: "As recorded, or null if there was none."}
        to: {description: "As it would have been, or null if there would be none."}
    SkippedRecord:
      description: >-
        A record that cannot be replayed. Its code is `invalid_request` if the new rules refuse the request, as when they lack its weapon or body, or have the other clock.
        It is `invalid_state` if they could not have made the recorded snapshot, as when the condition has another shape, or there is a new variable.
        It is `unknown_rules` or `rules_differ` if the snapshot has variables or spent triggers, and the version that made it is no longer here to match them by.
        It is `unreadable` if the record is damaged.
      type: object
      required: [resolution_id, rules, code, message]
      properties:
        resolution_id: {type: string, description: The record's id.}
        rules: {type: string, description: The version that made it.}
        code: {type: string, description: "`already_decided` if the snapshot brought its result from a dry run, so that the record lacks the deciding events; `other_boss` for another boss's fight, whose rules the filter does not name; or else the `ErrorCode` that its request now gets."}
        message: {type: string, description: "Why, in words."}

    # Probes and errors
    Health:
      description: A probe's answer.
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [ok], description: "Always `ok`."}
    Problem:
      description: "A refusal, as RFC 9457 has it. A refused request stores nothing."
      type: object
      required: [type, title, status, code, detail, errors]
      properties:
        type: {type: string, description: "Always `about:blank`."}
        title: {type: string, description: The status in words.}
        status: {type: integer, minimum: 400, maximum: 599, description: The HTTP status.}
        code: {$ref: "#/components/schemas/ErrorCode"}
        detail: {type: string, description: The cause and the mend. Its wording may change between releases.}
        errors: {type: array, items: {$ref: "#/components/schemas/FieldError"}, description: "The fields at fault, if any."}
    FieldError:
      description: One mistake.
      type: object
      required: [pointer, message]
      properties:
        pointer: {type: string, description: "Its place in the request, document or query, as in RFC 6901."}
        message: {type: string, description: "What is wrong, and the mend."}
        line: {type: integer, format: int64, minimum: 1, description: "Its line in a document, where that is known."}
    ErrorCode:
      description: "What went wrong, for programs. A code keeps its meaning and its status for ever."
      type: string
      enum:
        - unreadable
        - unauthorized
        - forbidden
        - origin_not_allowed
        - host_not_allowed
        - unknown_route
        - unknown_rules
        - unknown_record
        - method_not_allowed
        - id_conflict
        - version_exists
        - name_reserved
        - rules_differ
        - too_large
        - invalid_request
        - invalid_rules
        - invalid_state
        - tests_failed
        - rate_limited
        - internal
        - storage_unavailable
        - busy
