openapi: 3.1.0
info:
  title: knightd
  version: 1.1.0
  summary: Questions about a knight on a board.
  description: |
    The piece is a knight, a king, any other leaper (which jumps a fixed shape, as the knight jumps 1
    by 2), or a list of leaps. A tour visits every square exactly once, and is closed if it ends one move from its start.

    Each question is a POST with a JSON object, or a GET with the same fields in the query. A square
    is `[row, column]`, from 0 at the top left, unless `origin` or `axes` says otherwise. An unknown
    field is refused, and a null one is absent. `col` and `cols` are accepted for `column` and
    `columns`, and the keys `_` and `_charset_` are ignored.
    Query fields on a POST join the body's. HEAD works wherever GET does.

    An integer may be written `8`, `8.0`, `8e0` or `"8"`; any other number is refused, and never
    rounded. A flag is `true`, `1` or `on`, or else `false` or `0`. A blank value is refused, but a
    form's blank `text` is absent. In a query, a list repeats its key, which may end in `[]`.
    Lines may end in LF, CRLF or CR, and in strings, full-width characters count as ASCII.

    A POST's fields may also come as a form (`n=8&k=3`), or as `multipart/form-data` with a part for
    each. A body must not be compressed with `gzip`, `deflate`, `br`, `zstd` or `compress`.

    Except on `/tour/validate`, a form may be written `n = 8, k = 3, from = [0, 0]`. A value may then
    be JSON, and a comma or a line end starts a new field only if `name =` follows. On `/path` and
    `/tour/solve` such a form must name a field on its first line, and `moves = 3` above other text
    is a heading.

    In an upload, a value is plain text or JSON, but `grid` must be JSON. A list may repeat its name,
    each part has its own encoding, and a file input with no file chosen is absent. A file whose name
    is no field is `text` on `/tour/validate` and `/path`, and `clues` on `/tour/solve`; send one at a time.

    The URL and the headers share 32 KiB. Each of these fits by itself: a URL of 16 KiB with any
    number of keys, 400 headers, or 8 KiB in up to 180 cookies.

    Every answer has an `X-Request-Id`, which echoes the request's if that is sane. Pages on other
    origins may call everything but `/metrics`, unless the operator says otherwise.

    Later releases may add members and codes, raise limits, and choose other answers that are equally
    right. Ignore members that you do not know.
servers:
  - url: .
    description: The server that this document came from.
security: []
tags:
  - { name: questions, description: The solvers. }
  - { name: service, description: For operators and tools. }

paths:
  /probability:
    get:
      operationId: getProbability
      tags: [questions]
      summary: The chance that k random moves never leave the board
      parameters:
        - { name: k, in: query, required: true, schema: { $ref: "#/components/schemas/MoveCount" }, example: 2 }
        - { name: from, in: query, description: "The start, as `2,3` or `d6`.", schema: { type: string }, example: a1 }
        - { name: row, in: query, schema: { $ref: "#/components/schemas/Coordinate" } }
        - { name: column, in: query, schema: { $ref: "#/components/schemas/Coordinate" } }
        - { name: include, in: query, schema: { $ref: "#/components/schemas/ProbabilityParts" } }
        - { name: scale, in: query, schema: { $ref: "#/components/schemas/Scale" } }
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/Probability" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postProbability
      tags: [questions]
      summary: The chance that k random moves never leave the board
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ProbabilityQuestion" }
            examples:
              small: { value: { n: 3, k: 2, row: 0, column: 0 } }
              exact: { value: { n: 3, k: 2, from: a1, include: [exact, curve] } }
              misspelt: { summary: "A mistake, to show a refusal", value: { k: 2, row: 0, colum: 0 } }
      responses:
        "200": { $ref: "#/components/responses/Probability" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /path:
    get:
      operationId: getPath
      tags: [questions]
      summary: A shortest path, perhaps through targets
      parameters:
        - { name: from, in: query, required: true, description: "As `2,3` or `d6`.", schema: { type: string }, example: d6 }
        - { name: to, in: query, description: "As `6,6` or `g2`. Optional with `via`, or if only `distances` or `attacked` is asked for.", schema: { type: string }, example: g2 }
        - { name: via, in: query, description: "Squares to land on, as `c5 b3` or `3,2;5,1`.", schema: { type: string } }
        - { name: order, in: query, schema: { $ref: "#/components/schemas/Order" } }
        - { name: unbounded, in: query, schema: { type: boolean } }
        - { name: distance_only, in: query, schema: { type: boolean } }
        - { name: fen, in: query, schema: { type: string } }
        - { name: avoid_attacked, in: query, schema: { type: boolean } }
        - { name: include, in: query, schema: { $ref: "#/components/schemas/PathParts" } }
        - { name: max_paths, in: query, schema: { $ref: "#/components/schemas/MaxPaths" } }
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/Path" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postPath
      tags: [questions]
      summary: A shortest path, perhaps through targets
      description: The query is for a pasted path's other fields, and takes all that a GET does.
      parameters:
        - { name: from, in: query, description: "As `2,3` or `d6`.", schema: { type: string } }
        - { name: to, in: query, description: "As `6,6` or `g2`.", schema: { type: string } }
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PathQuestion" }
            examples:
              chessboard: { value: { from: [2, 3], to: [6, 6] } }
              queen:
                value: { fen: 8/8/8/3q4/8/8/8/8, avoid_attacked: true, from: b4, to: a4, distance_only: true, include: [count] }
              stars: { value: { from: a1, via: [c5, b3], order: best, notation: algebraic } }
              unreachable: { value: { n: 3, from: [0, 0], to: [1, 1] } }
          text/plain:
            schema: { type: string, description: A path as a program prints it. Other fields go in the query. }
            examples:
              printed: { value: "(1, 2) <- (0, 0)" }
      responses:
        "200": { $ref: "#/components/responses/Path" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /tour/validate:
    get:
      operationId: getVerdict
      tags: [questions]
      summary: Whether a list of moves is a tour, and if not, its first fault
      parameters:
        - { name: moves, in: query, required: true, description: "Squares in order, as `g1 f3 e5` or `0,0;1,2`.", schema: { type: string }, example: g1 f3 e5 }
        - $ref: "#/components/parameters/classic"
        - $ref: "#/components/parameters/closed"
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/first"
        - $ref: "#/components/parameters/last"
        - $ref: "#/components/parameters/empty_is_hole"
        - { name: include, in: query, schema: { $ref: "#/components/schemas/VerdictParts" } }
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/Verdict" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postVerdict
      tags: [questions]
      summary: Whether a tour is one, and if not, its first fault
      description: The query is for a pasted tour's other fields. A field may not be in both the query and the body.
      parameters:
        - $ref: "#/components/parameters/classic"
        - $ref: "#/components/parameters/closed"
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/first"
        - $ref: "#/components/parameters/last"
        - $ref: "#/components/parameters/empty_is_hole"
        - { name: read_as, in: query, schema: { $ref: "#/components/schemas/PastedForm" } }
        - { name: include, in: query, schema: { $ref: "#/components/schemas/VerdictParts" } }
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/VerdictQuestion" }
            examples:
              valid: { value: { grid: [[0, 3, 6, 9], [11, 8, 1, 4], [2, 5, 10, 7]] } }
              faulty: { value: { grid: [[0, 3, 6], [5, 8, 1], [2, 7, 4]] } }
          text/plain:
            schema: { type: string, description: A tour as people print it. Other fields go in the query. }
            examples:
              pasted: { value: "My tour\n 1  4  7 10\n12  9  2  5\n 3  6 11  8\n" }
      responses:
        "200": { $ref: "#/components/responses/Verdict" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /tour:
    get:
      operationId: getTour
      tags: [questions]
      summary: A tour, or the reason why there is none
      parameters:
        - { name: from, in: query, description: "The start, as `2,3` or `d6`.", schema: { type: string }, example: e4 }
        - $ref: "#/components/parameters/last"
        - $ref: "#/components/parameters/closed"
        - $ref: "#/components/parameters/open"
        - { name: seed, in: query, schema: { $ref: "#/components/schemas/Seed" } }
        - $ref: "#/components/parameters/reachable_only"
        - { name: include, in: query, schema: { $ref: "#/components/schemas/TourParts" } }
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/Tour" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postTour
      tags: [questions]
      summary: A tour, or the reason why there is none
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TourQuestion" }
            examples:
              ring: { value: { n: 3, blocked: [b2], moves: [a3, c2] } }
              impossible: { value: { n: 4 } }
      responses:
        "200": { $ref: "#/components/responses/Tour" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /tour/count:
    get:
      operationId: getCount
      tags: [questions]
      summary: The number of tours
      parameters:
        - $ref: "#/components/parameters/first"
        - $ref: "#/components/parameters/last"
        - $ref: "#/components/parameters/closed"
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/reachable_only"
        - { name: include, in: query, schema: { $ref: "#/components/schemas/CountParts" } }
        - $ref: "#/components/parameters/moves"
        - { name: n, in: query, description: "A square board; 8 by default, where only closed tours can be counted.", schema: { $ref: "#/components/schemas/Side" }, example: 5 }
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/Count" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postCount
      tags: [questions]
      summary: The number of tours
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CountQuestion" }
            examples:
              cycles: { value: { n: 6, closed: true } }
              next: { value: { n: 5, from: a1, include: [next] } }
      responses:
        "200": { $ref: "#/components/responses/Count" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /tour/solve:
    get:
      operationId: getSolutions
      tags: [questions]
      summary: The tours that fit a puzzle's clues, and a hint
      parameters:
        - { name: clues, in: query, description: "A grid, with `;` between its rows.", schema: { type: string }, example: "1,,,;12,,,;,,," }
        - { name: first_number, in: query, schema: { $ref: "#/components/schemas/FirstNumber" } }
        - { name: max_solutions, in: query, schema: { $ref: "#/components/schemas/MaxSolutions" } }
        - { name: include, in: query, schema: { $ref: "#/components/schemas/SolveParts" } }
        - $ref: "#/components/parameters/first"
        - $ref: "#/components/parameters/last"
        - $ref: "#/components/parameters/closed"
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/Solutions" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postSolutions
      tags: [questions]
      summary: The tours that fit a puzzle's clues, and a hint
      description: The query is for the other fields of pasted clues.
      parameters:
        - { name: first_number, in: query, schema: { $ref: "#/components/schemas/FirstNumber" } }
        - { name: max_solutions, in: query, schema: { $ref: "#/components/schemas/MaxSolutions" } }
        - { name: include, in: query, schema: { $ref: "#/components/schemas/SolveParts" } }
        - $ref: "#/components/parameters/first"
        - $ref: "#/components/parameters/last"
        - $ref: "#/components/parameters/closed"
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SolveQuestion" }
            examples:
              unique: { value: { clues: [[1, null, null, null], [12, null, null, null], [null, null, null, null]] } }
          text/plain:
            schema: { type: string, description: The clues as people print them. }
            examples:
              unique: { value: "1 . . .\n12 . . .\n. . . .\n" }
      responses:
        "200": { $ref: "#/components/responses/Solutions" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /tour/puzzle:
    get:
      operationId: getPuzzle
      tags: [questions]
      summary: A new puzzle with exactly one solution
      parameters:
        - { name: seed, in: query, schema: { $ref: "#/components/schemas/Seed" }, example: 7 }
        - { name: level, in: query, schema: { $ref: "#/components/schemas/Level" } }
        - $ref: "#/components/parameters/closed"
        - $ref: "#/components/parameters/open"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/Puzzle" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postPuzzle
      tags: [questions]
      summary: A new puzzle with exactly one solution
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PuzzleQuestion" }
            examples:
              small: { value: { rows: 3, columns: 4, level: hard } }
      responses:
        "200": { $ref: "#/components/responses/Puzzle" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /walk:
    get:
      operationId: getWalk
      tags: [questions]
      summary: The random piece that chooses among its legal moves, and so never leaves
      parameters:
        - { name: from, in: query, required: true, description: "The start, as `2,3` or `d6`.", schema: { type: string }, example: a1 }
        - { name: to, in: query, description: The square to land on; by default the start., schema: { type: string } }
        - { name: k, in: query, schema: { $ref: "#/components/schemas/MoveCount" } }
        - { name: include, in: query, schema: { $ref: "#/components/schemas/WalkParts" } }
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/Walk" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postWalk
      tags: [questions]
      summary: The random piece that chooses among its legal moves, and so never leaves
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/WalkQuestion" }
            examples:
              corner: { value: { from: a1 } }
              ring: { value: { n: 3, from: a1, k: 2, include: [distribution] } }
      responses:
        "200": { $ref: "#/components/responses/Walk" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /walk/count:
    get:
      operationId: getWalkCount
      tags: [questions]
      summary: The number of sequences of legal moves
      parameters:
        - { name: from, in: query, description: "The first square, as `2,3` or `d6`; by default any.", schema: { type: string }, example: a1 }
        - { name: to, in: query, description: The last square; by default any., schema: { type: string } }
        - { name: k, in: query, description: Required unless all `leaps` make headway in one direction., schema: { $ref: "#/components/schemas/MoveCount" }, example: 26 }
        - { name: modulus, in: query, schema: { $ref: "#/components/schemas/Modulus" } }
        - { name: unbounded, in: query, schema: { type: boolean } }
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/rows"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/leaps"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/origin"
        - $ref: "#/components/parameters/axes"
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200": { $ref: "#/components/responses/WalkCount" }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: postWalkCount
      tags: [questions]
      summary: The number of sequences of legal moves
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/WalkCountQuestion" }
            examples:
              corner: { value: { from: a1, to: a1, k: 26 } }
              keypad: { value: { rows: 4, columns: 3, blocked: [a1, c1], k: 3130, modulus: 1000000007 } }
      responses:
        "200": { $ref: "#/components/responses/WalkCount" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /batch:
    post:
      operationId: postBatch
      tags: [questions]
      summary: Many questions in one request
      description: |
        A bad item fails alone. The batch is one job with one deadline. Once its body has been read it
        answers 200, with 504 on the items left unfinished, and 422 on those that could never fit in the
        server's memory or would take the answer past 128 MiB.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Batch" }
            examples:
              two:
                value:
                  requests:
                    - { id: first, route: /probability, body: { n: 3, k: 2, from: a1 } }
                    - { route: /path, body: { n: 3, from: a1, to: b2 } }
      responses:
        "200":
          description: One result for each request, in order.
          headers:
            Cache-Status: { $ref: "#/components/headers/Cache-Status" }
            Server-Timing: { $ref: "#/components/headers/Server-Timing" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BatchAnswer" }
              examples:
                two:
                  value:
                    results:
                      - { id: first, status: 200, body: { probability: 0.0625, log10: -1.2041199826559248 } }
                      - { status: 200, body: { reachable: false, distance: null, path: null } }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }

  /healthz:
    get:
      operationId: getHealth
      tags: [service]
      summary: Whether the process is alive
      responses:
        "200": { $ref: "#/components/responses/Healthy" }
        4XX: { $ref: "#/components/responses/Refused" }
  /readyz:
    get:
      operationId: getReadiness
      tags: [service]
      summary: Whether it takes questions; 503 while it shuts down
      responses:
        "200": { $ref: "#/components/responses/Healthy" }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Unavailable" }
  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Metrics for Prometheus, with no CORS headers
      responses:
        "200": { description: The text format., content: { text/plain: { schema: { type: string } } } }
        4XX: { $ref: "#/components/responses/Refused" }
  /openapi.yaml:
    get:
      operationId: getSpecification
      tags: [service]
      summary: This document
      parameters:
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200":
          description: OpenAPI 3.1.
          headers:
            ETag: { $ref: "#/components/headers/ETag" }
          content: { application/yaml: { schema: { type: string } } }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }
  /:
    get:
      operationId: getExplorer
      tags: [service]
      summary: The explorer, a page that asks these questions and draws the answers
      parameters:
        - $ref: "#/components/parameters/If-None-Match"
      responses:
        "200":
          description: The page.
          headers:
            ETag: { $ref: "#/components/headers/ETag" }
          content: { text/html: { schema: { type: string } } }
        "304": { $ref: "#/components/responses/NotModified" }
        4XX: { $ref: "#/components/responses/Refused" }

components:
  parameters:
    n: { name: n, in: query, description: A square board; 8 by default., schema: { $ref: "#/components/schemas/Side" } }
    rows: { name: rows, in: query, description: With `columns`., schema: { $ref: "#/components/schemas/Side" } }
    columns: { name: columns, in: query, description: With `rows`., schema: { $ref: "#/components/schemas/Side" } }
    moves: { name: moves, in: query, description: "Squares in order, as `g1 f3 e5` or `0,0;1,2`.", schema: { type: string } }
    piece: { name: piece, in: query, description: "A piece's name, or a leaper's leap as `2,3`.", schema: { type: string } }
    leaps: { name: leaps, in: query, description: "In place of `piece`: all its moves, as `1,2;-2,1`.", schema: { type: string } }
    blocked: { name: blocked, in: query, description: "Squares, as `d4 e5` or `2,3;4,4`.", schema: { type: string } }
    notation: { name: notation, in: query, schema: { $ref: "#/components/schemas/Notation" } }
    origin: { name: origin, in: query, schema: { $ref: "#/components/schemas/Origin" } }
    axes: { name: axes, in: query, schema: { $ref: "#/components/schemas/Axes" } }
    format: { name: format, in: query, schema: { $ref: "#/components/schemas/Format" } }
    classic: { name: classic, in: query, description: "The tour must start on the top-left square, and a grid must hold 0 there. Without `from`, it is true by default for `grid`, and for a pasted grid that counts from 0 and is written `grid = [[…]]`.", schema: { type: boolean } }
    closed: { name: closed, in: query, description: The last square must be one move from the first., schema: { type: boolean } }
    open: { name: open, in: query, description: The last square must not be one move from the first., schema: { type: boolean } }
    first: { name: from, in: query, description: "The tour's first square, as `2,3` or `d6`.", schema: { type: string } }
    last: { name: to, in: query, description: "The tour's last square, as `2,3` or `d6`.", schema: { type: string } }
    reachable_only: { name: reachable_only, in: query, description: Squares that the piece can never reach are holes., schema: { type: boolean } }
    empty_is_hole: { name: empty_is_hole, in: query, description: "A grid's empty cells are holes.", schema: { type: boolean } }
    If-None-Match: { name: If-None-Match, in: header, description: The `ETag` of an earlier answer., schema: { type: string } }

  headers:
    Server-Timing:
      description: Milliseconds spent in `parse`, and in `queue` and `solve` where they happened.
      schema: { type: string }
    Cache-Status:
      description: >-
        `knightd; hit` if the answer came from the cache. `knightd; fwd=miss` if it was computed and stored, with `; collapsed` if it
        waited for an identical question that was running. `knightd; fwd=bypass` if it was not stored, which goes for verdicts on tours
        and paths, very cheap answers, and those over a quarter of the cache. Spellings of a question share an entry if they have the
        same `notation`, `origin` and `axes`. So do the mirror images of a probability's start, unless the answer shows the start.
      schema: { type: string }
    ETag:
      description: >-
        On a GET. Send it in `If-None-Match` to get a 304. Replicas give the same one if they run one version, on one
        architecture and with one C library.
      schema: { type: string }

  responses:
    Probability:
      description: The chance of staying on the board.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ProbabilityAnswer" }
          examples:
            small: { value: { probability: 0.0625, log10: -1.2041199826559248 } }
            exact:
              value:
                probability: 0.0625
                log10: -1.2041199826559248
                exact: { numerator: "1", denominator: "16", walks: "4" }
                curve: [1, 0.25, 0.0625]
        image/svg+xml: { schema: { $ref: "#/components/schemas/Picture" } }
        text/plain: { schema: { $ref: "#/components/schemas/Picture" } }
    Walk:
      description: How soon and how often the piece lands on `to`.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/WalkAnswer" }
          examples:
            corner: { value: { expected_moves: 168, share: 0.005952380952380952 } }
            ring: { value: { expected_moves: 8, share: 0.125, probability: 0.5, distribution: [[0.25, 0, 0], [0, 0, 0], [0.5, 0, 0.25]] } }
        image/svg+xml: { schema: { $ref: "#/components/schemas/Picture" } }
        text/plain: { schema: { $ref: "#/components/schemas/Picture" } }
    WalkCount:
      description: The number of walks, in which squares may repeat.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/WalkCountAnswer" }
          examples:
            corner: { value: { count: "593753325451468144" } }
            keypad: { value: { count: "136006598" } }
    Path:
      description: A shortest path, or the news that there is none.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/PathAnswer" }
          examples:
            chessboard:
              value: { reachable: true, distance: 3, path: [[2, 3], [3, 5], [4, 7], [6, 6]], algebraic: [d6, f5, h4, g2] }
            queen: { value: { reachable: true, distance: 5, path: null, path_omitted: true, count: "1" } }
            stars:
              value:
                reachable: true
                distance: 2
                path: [a1, b3, c5]
                algebraic: [a1, b3, c5]
                visits: [{ square: b3, move: 1 }, { square: c5, move: 2 }]
            unreachable: { value: { reachable: false, distance: null, path: null } }
            printed:
              value:
                reachable: true
                distance: 1
                path: [[0, 0], [1, 2]]
                algebraic: [a8, c7]
                check: { legal: true, shortest: true, violation: null }
                read_as: { form: list, first_number: 0, skipped_lines: [], notes: [] }
        image/svg+xml: { schema: { $ref: "#/components/schemas/Picture" } }
        text/plain: { schema: { $ref: "#/components/schemas/Picture" } }
    Verdict:
      description: The verdict. A faulty tour is a 200 too.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Verdict" }
          examples:
            valid:
              value: { valid: true, closed: false, magic: none, rows: 3, columns: 4, holes: 0, classic: true, violation: null }
            pasted:
              value:
                valid: true
                closed: false
                magic: none
                rows: 3
                columns: 4
                holes: 0
                classic: false
                violation: null
                read_as: { form: grid, first_number: 1, skipped_lines: [1], notes: [] }
            faulty:
              value:
                valid: false
                closed: false
                magic: none
                rows: 3
                columns: 3
                holes: 0
                classic: true
                violation:
                  code: illegal_move
                  move: 8
                  square: [1, 1]
                  message: Move 8 goes from [2,1] to [1,1], but the knight moves 2 along one axis and 1 along the other.
        image/svg+xml: { schema: { $ref: "#/components/schemas/Picture" } }
        text/plain: { schema: { $ref: "#/components/schemas/Picture" } }
    Tour:
      description: A tour, or a proof that there is none. A search that runs out of time is a 504.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/TourAnswer" }
          examples:
            ring: { value: { exists: true, closed: true, grid: [[0, 3, 6], [5, null, 1], [2, 7, 4]] } }
            impossible:
              value:
                exists: false
                reason:
                  code: theorem
                  message: A knight has no tour of 4x4. It has one on every rectangle but those 1 or 2 wide, 3x3, 3x5, 3x6 and 4x4.
                grid: null
        image/svg+xml: { schema: { $ref: "#/components/schemas/Picture" } }
        text/plain: { schema: { $ref: "#/components/schemas/Picture" } }
    Count:
      description: The number of tours. A tour is a sequence of squares, so its reverse and its mirror images count too.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/CountAnswer" }
          examples:
            cycles: { value: { count: "710064", cycles: "9862" } }
            next: { value: { count: "304", next: [{ square: [2, 1], count: "152" }, { square: [3, 2], count: "152" }] } }
    Solutions:
      description: The solutions, if any. A search that runs out of time is a 504.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/SolveAnswer" }
          examples:
            unique: { value: { solutions: [[[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]], more: false, unique: true } }
        image/svg+xml: { schema: { $ref: "#/components/schemas/Picture" } }
        text/plain: { schema: { $ref: "#/components/schemas/Picture" } }
    Puzzle:
      description: A puzzle, or a proof that the board has no such tour.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/PuzzleAnswer" }
          examples:
            small: { value: { exists: true, clues: [[null, null, null, null], [null, 11, null, 5], [null, null, 7, null]], clue_count: 3, grid: [[3, 6, 9, 12], [8, 11, 2, 5], [1, 4, 7, 10]] } }
        image/svg+xml: { schema: { $ref: "#/components/schemas/Picture" } }
        text/plain: { schema: { $ref: "#/components/schemas/Picture" } }
    Healthy:
      description: All is well.
      content:
        application/json:
          schema: { type: object, required: [status], properties: { status: { type: string, const: ok } } }
    NotModified:
      description: The answer has the tag that `If-None-Match` gave.
      headers:
        Cache-Status: { $ref: "#/components/headers/Cache-Status" }
        ETag: { $ref: "#/components/headers/ETag" }
        Server-Timing: { $ref: "#/components/headers/Server-Timing" }
    Refused:
      description: The request is wrong, or past a limit. Sending it again will not help.
      headers:
        Allow: { description: "On a 405, the methods that the path takes.", schema: { type: string } }
        Accept-Encoding: { description: "On a 415, `identity`.", schema: { type: string } }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            misspelt:
              value:
                type: urn:knightd:problem:unknown_field
                title: Unknown field
                status: 400
                detail: '/probability has no field "colum"; the nearest is "column". Its fields are: k, row, column, from, include, scale, n, rows, columns, map, walls, blocked, piece, leaps, notation, origin, axes, format.'
                code: unknown_field
                field: colum
    Unavailable:
      description: The server is overloaded or stopping (503), or ran out of time (504).
      headers:
        Retry-After: { description: "On a 503, in seconds.", schema: { type: integer } }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Side: { type: integer, minimum: 1, maximum: 1000000000 }
    Coordinate: { type: integer, minimum: 0, description: "Of the start, if `from` is not given." }
    MoveCount: { type: integer, minimum: 0, maximum: 1000000000000, description: The number of moves. }
    Pair: { type: array, items: { type: integer }, minItems: 2, maxItems: 2, description: "`[row, column]`, or with `axes=xy` `[column, row]`." }
    Origin: { type: integer, enum: [0, 1], description: "The number of the top row and the left column, in every pair and in `row`, `column`, `x` and `y`; 0 by default. Names, sizes, matrices and move numbers never change." }
    Axes: { type: string, enum: [rc, xy], description: "A pair is row, column (`rc`, the default), or column, row (`xy`). Either way it counts from the top left. It does not affect `row`, `column`, `x`, `y` or a matrix." }
    Notation:
      type: string
      enum: [pairs, algebraic]
      description: >-
        How the answer writes squares; `pairs` by default. `algebraic` needs a bounded board of at most 26 columns. Without this field,
        a message writes a square as the request did, except that the reason for no tour gives both ways, as in `a8 [0,0]`.
    Format:
      type: string
      enum: [json, svg, text]
      description: >-
        `json` by default, and the only choice in a batch. The others are pictures, of up to 300 squares a side as `svg` and 100
        as `text`. `Accept` is not consulted, and errors stay problem documents.
    Picture:
      type: string
      description: >-
        The answer with `format=svg` or `format=text`. On up to 26 columns it names squares, whatever `notation` says, and otherwise
        counts from `origin`. The start is move 0, but a judged grid or paste keeps its own numbers. A square that is visited again
        shows up to three, as `1,3` or `0,2,4+`. A path's line stops at its fault, and up to 100,000 judged moves are drawn. In a heat
        map, a square under 1e-300 of the largest may show as a chance of 0; as text, a map whose numbers would need over 160
        characters a line is drawn in shades.
    AnswerSquare:
      description: A pair. With `notation=algebraic` it is a name such as `d6`, unless it is off the board.
      oneOf:
        - $ref: "#/components/schemas/Pair"
        - type: string
    AnswerSquares: { type: array, items: { $ref: "#/components/schemas/AnswerSquare" } }
    Square:
      description: '`[2, 3]`, `{"row": 2, "column": 3}`, `{"x": 3, "y": 2}`, `"2,3"`, or `"d6"` or `"Nd6"` on a board of at most 26 columns, where a1 is at the bottom left.'
      oneOf:
        - $ref: "#/components/schemas/Pair"
        - type: string
        - type: object
          required: [row, column]
          properties: { row: { type: integer }, column: { type: integer } }
        - type: object
          required: [x, y]
          properties: { x: { type: integer }, y: { type: integer } }
    Squares: { type: array, items: { $ref: "#/components/schemas/Square" } }
    Piece:
      description: A leaper or the king; the knight by default.
      oneOf:
        - { type: string, enum: [knight, camel, zebra, giraffe, antelope, wazir, ferz, dabbaba, alfil, king] }
        - { type: array, items: { type: integer, minimum: 0, maximum: 100 }, minItems: 2, maxItems: 2 }
    Chances:
      type: array
      description: A matrix, with null where a square is blocked.
      items: { type: array, items: { type: [number, "null"] } }
    Matrix:
      type: array
      items: { type: array, items: { type: [integer, "null"] } }
    Board:
      type: object
      description: 8x8 unless `n`, `rows` and `columns`, or `map` say otherwise.
      properties:
        n: { $ref: "#/components/schemas/Side" }
        rows: { $ref: "#/components/schemas/Side" }
        columns: { $ref: "#/components/schemas/Side" }
        map:
          description: "Rows of `.` (open) and `#` (blocked), or with `walls`, of any characters. A row may also be a list of cells."
          oneOf:
            - { type: string, description: A row on each line. }
            - type: array
              items: { oneOf: [{ type: string }, { type: array, items: { oneOf: [{ type: string }, { type: integer, minimum: 0, maximum: 9 }] } }] }
        walls: { type: string, description: "The characters of `map` that block, in up to 256 bytes. All others are open, but spaces, commas or semicolons between all cells are passed over." }
        blocked: { $ref: "#/components/schemas/Squares" }
        piece: { $ref: "#/components/schemas/Piece" }
        leaps:
          description: >-
            In place of `piece`: all its moves, as different pairs within 100 either way, and not `[0, 0]`. They follow `axes` but not
            `origin`, and have no names. `/tour`, `/tour/count`, the puzzles and `/walk` need the reverse of each. A list that equals a
            leaper's moves or the king's, in any order, is that piece.
          type: array
          items: { $ref: "#/components/schemas/Square" }
          minItems: 1
          maxItems: 32
        notation: { $ref: "#/components/schemas/Notation" }
        origin: { $ref: "#/components/schemas/Origin" }
        axes: { $ref: "#/components/schemas/Axes" }

    ProbabilityParts:
      type: array
      items: { type: string, enum: [exact, curve, by_start, distribution, expected_moves] }
    Scale:
      type: string
      enum: [linear, log10]
      description: >-
        With `log10`, `curve`, `by_start` and `distribution` hold logarithms, each as accurate as the answer's `log10`. A true zero is null,
        and so may be an entry of a matrix that is under 1e-300 of its largest. The default is `linear`.
    ProbabilityQuestion:
      description: The start is required, as `from` or as `row` and `column`.
      allOf:
        - $ref: "#/components/schemas/Board"
        - type: object
          required: [k]
          properties:
            k: { $ref: "#/components/schemas/MoveCount" }
            from: { $ref: "#/components/schemas/Square" }
            row: { $ref: "#/components/schemas/Coordinate" }
            column: { $ref: "#/components/schemas/Coordinate" }
            include: { $ref: "#/components/schemas/ProbabilityParts" }
            format: { $ref: "#/components/schemas/Format" }
            scale: { $ref: "#/components/schemas/Scale" }
    ProbabilityAnswer:
      type: object
      required: [probability, log10]
      properties:
        probability: { type: number, minimum: 0, maximum: 1, description: 0 where it underflows. }
        log10: { type: [number, "null"], maximum: 0, description: Survives underflow. Null only for a true zero. }
        exact:
          type: object
          description: In lowest terms, with the number of walks that stay.
          required: [numerator, denominator, walks]
          properties: { numerator: { type: string }, denominator: { type: string }, walks: { type: string } }
        curve: { type: array, items: { type: [number, "null"] }, description: "The probability after 0, 1, ... k moves. Only a logarithm can be null." }
        by_start: { $ref: "#/components/schemas/Chances", description: The probability from every start. }
        distribution: { $ref: "#/components/schemas/Chances", description: The chance of standing on each square after k moves. }
        expected_moves: { type: number, description: "The mean number of moves until it leaves, the last one counted, within a relative 1e-9." }

    WalkParts: { type: array, items: { type: string, enum: [distribution] } }
    WalkQuestion:
      description: >-
        The work of `expected_moves` and `share` is estimated as if the piece could reach as many squares as on an open board, and
        up to 4,000,000 are allowed. If blocked squares wall the piece into at most 131,072, only the work for those counts.
      allOf:
        - $ref: "#/components/schemas/Board"
        - type: object
          required: [from]
          properties:
            from: { $ref: "#/components/schemas/Square", description: The piece must have a legal move from it. }
            to: { $ref: "#/components/schemas/Square", description: The square to land on; by default the start. }
            k: { $ref: "#/components/schemas/MoveCount" }
            include: { $ref: "#/components/schemas/WalkParts", description: It needs `k`. }
            format: { $ref: "#/components/schemas/Format" }
    WalkAnswer:
      type: object
      required: [expected_moves, share]
      properties:
        expected_moves: { type: [number, "null"], description: "The mean number of moves, one or more, until it lands on `to`, within a relative 1e-9. Null if it never can, or if it is omitted." }
        expected_moves_omitted: { type: boolean, const: true, description: "With `k`: the board is too large for `expected_moves`." }
        share: { type: [number, "null"], minimum: 0, maximum: 1, description: The share of all moves that land on `to` in the long run. Null only if it is omitted. }
        share_omitted: { type: boolean, const: true, description: "With `k`: the board is too large for `share` too." }
        probability: { type: number, minimum: 0, maximum: 1, description: "The chance of standing on `to` after k moves, within 1e-10. A knight changes colour with every move, so after very many it is either 0 or twice `share`." }
        distribution: { $ref: "#/components/schemas/Chances", description: The chance of standing on each square after k moves. }

    Modulus: { type: integer, minimum: 2, maximum: 9007199254740991, description: "Gives the remainder of the count. It need not be prime." }
    WalkCountQuestion:
      description: A count that would take too much work or memory is refused at once. The refusal says whether a modulus would fit, and which `k`.
      allOf:
        - $ref: "#/components/schemas/Board"
        - type: object
          properties:
            from: { $ref: "#/components/schemas/Square", description: "The first square; by default any open one. The plane needs it. A blocked one is refused." }
            to: { $ref: "#/components/schemas/Square", description: "The last square; by default any. A blocked one gives 0." }
            k:
              $ref: "#/components/schemas/MoveCount"
              description: >-
                Without it, any number of moves, 0 included. That needs `leaps` that all make headway in some one direction, and
                on the plane `to`.
            modulus: { $ref: "#/components/schemas/Modulus" }
            unbounded: { type: boolean, description: "The infinite plane, with coordinates up to 1e15 either way. Not with a size." }
    WalkCountAnswer:
      type: object
      required: [count]
      properties:
        count: { type: string, description: In decimal. }

    PathParts: { type: array, items: { type: string, enum: [count, paths, distances, progress, attacked, moves, mover] } }
    Order:
      type: string
      enum: [given, best]
      description: Of the targets in `via`; `given` by default. `best` takes up to 20 different ones, or 16 with `fen`.
    MaxPaths: { type: integer, minimum: 1, maximum: 10000, description: The most `paths` to list; 100 by default. }
    PathQuestion:
      allOf:
        - $ref: "#/components/schemas/Board"
        - type: object
          properties:
            from: { $ref: "#/components/schemas/Square", description: Required unless `text` or `ends` gives it. }
            ends: { type: string, description: "The two characters that mark the start and the end in `map`, in place of `from` and `to`. Equal ones mark the first and the second in reading order." }
            text:
              type: string
              description: >-
                One path as a program printed it, to be judged as `moves`. `from` and `to` default to its ends. Two squares that are
                one move apart are a path, unless they are a call's arguments, or share their line with words in a text that says `no`,
                `none`, `-1` or the like. One square among words is a path of no moves only after a colon or in a list's brackets, and
                only if `from` and `to` are sent.
            to: { $ref: "#/components/schemas/Square", description: "Optional with `via`, or if only `distances` or `attacked` is asked for." }
            via:
              $ref: "#/components/schemas/Squares"
              description: >-
                Up to 1,000 targets to land on, or none. With `fen`, an enemy on one is captured. Not with `count`, `paths` or
                `distances`.
            order: { $ref: "#/components/schemas/Order" }
            unbounded: { type: boolean, description: "The infinite plane, with coordinates up to 1e15 either way. Not with a size." }
            distance_only: { type: boolean, description: Skips the path. }
            moves: { $ref: "#/components/schemas/Squares", description: "Someone's own path, the start included, to be judged in `check`." }
            fen:
              type: string
              description: >-
                A chess position; the placement field is enough. The mover has the colour of the piece on `from`, else
                of the side to move, else black if every piece is white, else white. Other occupied squares are blocked, but `to` may hold an enemy piece.
                In `distances`, no path passes through that square. With `via`, each landing is judged in the position that it makes.
            avoid_attacked: { type: boolean, description: "With `fen`: never land where the other side attacks once `from` is empty. The mover's own pieces attack nothing." }
            include: { $ref: "#/components/schemas/PathParts" }
            format: { $ref: "#/components/schemas/Format" }
            max_paths: { $ref: "#/components/schemas/MaxPaths" }
    PathAnswer:
      description: "`reachable`, `distance` and `path` are there whenever `to` or `via` was given. Otherwise `distances` or `attacked` is."
      # Each choice repeats its member's type, since generators ignore a `required` that stands alone.
      anyOf:
        - allOf:
            - $ref: "#/components/schemas/PathMembers"
            - { type: object, required: [reachable, distance, path], properties: { reachable: { type: boolean } } }
        - allOf:
            - $ref: "#/components/schemas/PathMembers"
            - { type: object, required: [distances], properties: { distances: { $ref: "#/components/schemas/Matrix" } } }
        - allOf:
            - $ref: "#/components/schemas/PathMembers"
            - { type: object, required: [attacked], properties: { attacked: { $ref: "#/components/schemas/AnswerSquares" } } }
    PathMembers:
      type: object
      properties:
        reachable: { type: boolean }
        # With `via` on the infinite plane, `distance`, `move` and `remaining` can pass 2^53, where JavaScript's validators refuse an `integer`.
        distance: { type: [number, "null"], multipleOf: 1 }
        path: { type: [array, "null"], items: { $ref: "#/components/schemas/AnswerSquare" } }
        path_omitted: { type: boolean, description: "True where there is a path, but it is not listed: past 100,000 moves, or with `distance_only`." }
        algebraic: { type: array, items: { type: string }, description: On boards of at most 26 columns and 99 rows. }
        visits:
          type: [array, "null"]
          description: "With `via`: the targets, as they are done. Null if there is no route."
          items:
            type: object
            required: [square, move]
            properties:
              square: { $ref: "#/components/schemas/AnswerSquare" }
              move: { type: number, multipleOf: 1, description: Counts from 0 at the start square. }
        attacked: { $ref: "#/components/schemas/AnswerSquares", description: "What the other side attacks once `from` is empty, its own pieces' squares included, in reading order." }
        mover: { type: string, description: "With `fen` and `include=mover`: the colour of the moving piece, `white` or `black`." }
        moves: { $ref: "#/components/schemas/AnswerSquares", description: "With `include=moves`: the path that was judged, as it was read." }
        count: { type: string, description: "The number of shortest paths, in decimal." }
        paths: { type: array, items: { $ref: "#/components/schemas/AnswerSquares" } }
        paths_truncated: { type: boolean }
        read_as: { $ref: "#/components/schemas/Reading" }
        distances: { $ref: "#/components/schemas/Matrix", description: From `from`; null where blocked or unreachable. }
        check:
          type: object
          required: [legal, shortest, violation]
          properties:
            legal: { type: boolean }
            shortest: { type: boolean }
            violation: { $ref: "#/components/schemas/Violation" }
            progress:
              type: [object, "null"]
              description: The state after the legal part of `moves`. Null at `wrong_start`.
              required: [moves, remaining, wasted, first_detour, best_next]
              properties:
                moves: { type: integer, description: The legal moves made. }
                remaining: { type: [number, "null"], multipleOf: 1, description: The fewest that finish from there; null if none can. }
                wasted: { type: [integer, "null"], description: "`moves` + `remaining` - `distance`; null where `remaining` is." }
                first_detour: { type: [integer, "null"], description: "The number of the first move that no shortest route makes; null if there is none yet. With no route at all, it is 1." }
                best_next: { $ref: "#/components/schemas/AnswerSquares", description: "Every square that lowers `remaining`, in reading order." }

    VerdictParts: { type: array, items: { type: string, enum: [tour] } }
    PastedForm:
      type: string
      enum: [grid, list, indexes]
      description: |
        Move numbers on a board, squares, or squares numbered in reading order.

        In a grid, spaces in fixed columns are an empty cell if every move is then legal. A line of dashes is a row if it is
        spelled as the empty cells are, and in a full grid `- - - -` is one unless it underlines a heading. A lone dot or dash
        is a row only among clues, or with `columns=1` and `read_as=grid`. A line or column of symbols is a border only if the
        opposite side has one too. Blanks that all rows share are padding, and a dash before each full row is a bullet.

        In a list, a move may have up to 8 values: its number, a constant, its square again, or the square before or after it.
        Any other, such as a time, is ignored if every move is legal, and else refused. A list goes on over a blank line if a
        legal move crosses it. PGN starts where its FEN tag has the mover's one knight.

        A list is `invalid_field` on `origin` if its pairs count from 1, and the request names squares by pairs with no 0 in them.
        It is so on `axes` if its pairs fill the given board only when they are turned, and no words name the row; or if it has
        `col` first or labels `x` and `y`, and meets `from` and `to`, or makes legal moves, only the other way round.

        One run of numbers is indexes if it has 12 or more and every move is legal, on the board given, a rectangle that they
        fill, or 8x8. With a size given, it is a grid if it is a tour as one. Otherwise it needs `read_as`. With no size, lines of
        equal length stay a grid, and the note `valid_as_indexes` tells if they are a tour as indexes.

        A king, or a list of leaps, can make legal moves of numbers that merely count. So for those, rows of plain numbers that
        never repeat are a grid, and not pairs. One run of numbers needs `read_as` if it has under 12, or is one tour as indexes
        and another as a grid. Indexes beside their move numbers need at least four lines, and a size if they suit several boards.
    VerdictQuestion:
      description: Give one of `grid`, `moves` and `text`.
      allOf:
        - $ref: "#/components/schemas/Board"
        - type: object
          properties:
            grid: { $ref: "#/components/schemas/Matrix", description: "Move numbers from 0, or from 1 if there is no 0, with one for each square that the tour must visit. Null is an empty cell." }
            moves: { $ref: "#/components/schemas/Squares" }
            text: { type: string, description: "Up to 1,000 tours, as people print them. A size that the text assigns must fit the tours after it, or at the end the last tour; `n = 4` is met by either side." }
            read_as: { $ref: "#/components/schemas/PastedForm", description: How to read `text`. By default it is worked out. }
            classic: { type: boolean, description: "The tour must start on the top-left square, and a grid must hold 0 there. Without `from`, it is true by default for `grid`, and for a pasted grid that counts from 0 and is written `grid = [[…]]`." }
            closed: { type: boolean, description: The last square must be one move from the first. }
            open: { type: boolean, description: The last square must not be one move from the first. }
            from: { $ref: "#/components/schemas/Square", description: The tour must start here. }
            to: { $ref: "#/components/schemas/Square", description: The tour must end here. A list that repeats its first square ends on the one before. }
            empty_is_hole: { type: boolean, description: "A grid's empty cells are holes, and not unvisited squares." }
            include: { $ref: "#/components/schemas/VerdictParts" }
            format: { $ref: "#/components/schemas/Format" }
    Verdict:
      description: Of several pasted tours, the verdict on the first faulty one, or else on the first.
      allOf:
        - $ref: "#/components/schemas/TourVerdict"
        - type: object
          properties:
            tours:
              type: array
              description: A verdict for each pasted tour, if there is more than one.
              items: { $ref: "#/components/schemas/PastedVerdict" }
    PastedVerdict:
      allOf:
        - $ref: "#/components/schemas/TourVerdict"
        - type: object
          required: [lines]
          properties:
            lines: { type: array, items: { type: integer }, minItems: 2, maxItems: 2, description: "Its first and its last, from 1." }
    TourVerdict:
      type: object
      required: [valid, closed, magic, rows, columns, holes, classic, violation]
      properties:
        valid: { type: boolean }
        closed: { type: boolean }
        magic: { type: string, enum: [none, semi, full], description: "`semi` when all rows of move numbers have one sum and all columns have one sum, and `full` when the diagonals have it too." }
        rows: { type: integer }
        columns: { type: integer }
        holes: { type: integer }
        classic: { type: boolean }
        violation: { $ref: "#/components/schemas/Violation" }
        read_as: { $ref: "#/components/schemas/Reading" }
        tour:
          type: object
          description: The tour as it was read. Indexes come as `moves`, and unvisited cells as null.
          properties:
            grid: { $ref: "#/components/schemas/Matrix" }
            moves: { $ref: "#/components/schemas/AnswerSquares" }
    Reading:
      type: object
      description: How a pasted tour or path was read.
      required: [form, first_number, skipped_lines, notes]
      properties:
        form: { $ref: "#/components/schemas/PastedForm" }
        first_number: { type: integer, description: "What a grid's moves, a list's pairs or the indexes count from." }
        first_move: { type: integer, description: "1 if a list calls its first square move 1, which `message` then does too; else absent." }
        skipped_lines: { type: array, items: { type: integer }, description: "The whole text's titles, footers and labels, counting from 1; at most 100." }
        notes:
          type: array
          description: Remarks for people.
          items:
            type: object
            required: [code, message]
            properties:
              code: { type: string, description: "`valid_as_indexes`." }
              message: { type: string }
              advice: { $ref: "#/components/schemas/Advice" }
    Violation:
      type: [object, "null"]
      description: The first fault, or null if there is none.
      required: [code, move, square, message]
      properties:
        code:
          type: string
          description: >-
            `wrong_size`, `out_of_range`, `repeated_number`, `missing_number`, `off_board`, `blocked_square`, `repeated_square`,
            `illegal_move`, `incomplete`, `not_closed`, `wrong_start`, `missed_target`, `wrong_end` or `not_open`.
            `wrong_size` is for a pasted grid of another size than the request gives. Its `move` and `square` are null, and the
            verdict's `rows` and `columns` are those of the pasted grid. The field `grid` gets `invalid_field` instead.
        move: { type: [integer, "null"], description: "Counts from 0 at the start square. With `missing_number`: the first move that the grid lacks." }
        square:
          oneOf: [{ $ref: "#/components/schemas/AnswerSquare" }, { type: "null" }]
          description: "Where the fault is. With `missing_number`: the square of the number before, or null if there is none."
        message: { type: string, description: In the sender's own numbering and notation. }
        advice: { $ref: "#/components/schemas/Advice" }
        next: { $ref: "#/components/schemas/AnswerSquares", description: "With `incomplete`: the legal, unvisited next squares." }
        cause: { type: string, description: "With `blocked_square` on `/path` with `fen`: `blocked`, `occupied` or `attacked`." }
        by: { $ref: "#/components/schemas/AnswerSquares", description: "With `attacked`: the attackers' squares." }

    TourParts: { type: array, items: { type: string, enum: [moves, next] } }
    Seed: { type: integer, minimum: 0, maximum: 9007199254740991, description: "Chooses among the tours, in the same way within a release. On a small board two seeds may share one. For a puzzle it is 0 by default, and each square that can start a tour does so about as often." }
    TourDemands:
      type: object
      properties:
        from: { $ref: "#/components/schemas/Square", description: The first square. }
        to: { $ref: "#/components/schemas/Square", description: "The last square. If it is blocked, or already left behind, there is no tour." }
        closed: { type: boolean, description: The last square must be one move from the first. }
        open: { type: boolean, description: The last square must not be one move from the first. Not with `closed`. }
        moves: { $ref: "#/components/schemas/Squares", description: "A legal beginning to complete, the start included." }
        reachable_only: { type: boolean, description: "With `from` or `moves`: squares that the piece can never reach are holes. To validate such a grid, send `empty_is_hole`." }
    TourQuestion:
      description: With neither end given, the tour starts on the top-left square if one can.
      allOf:
        - $ref: "#/components/schemas/Board"
        - $ref: "#/components/schemas/TourDemands"
        - type: object
          properties:
            seed: { $ref: "#/components/schemas/Seed" }
            include: { $ref: "#/components/schemas/TourParts" }
            format: { $ref: "#/components/schemas/Format" }
    TourAnswer:
      description: "`exists` tells which."
      oneOf:
        - $ref: "#/components/schemas/TourFound"
        - $ref: "#/components/schemas/NoTour"
    TourFound:
      type: object
      required: [exists, closed, grid]
      properties:
        exists: { type: boolean, const: true }
        closed: { type: boolean }
        grid: { $ref: "#/components/schemas/Matrix", description: Move numbers from 0; null where blocked. }
        moves: { $ref: "#/components/schemas/AnswerSquares", description: If `include` asks for them. }
        next: { $ref: "#/components/schemas/NextMoves" }
    NextMoves:
      type: array
      description: "With `include=next`, which needs `from` or `moves`: each legal next move, in reading order, and whether it leaves a tour."
      items:
        type: object
        required: [square, exists]
        properties:
          square: { $ref: "#/components/schemas/AnswerSquare" }
          exists: { type: boolean }
    NoTour:
      type: object
      required: [exists, reason, grid]
      properties:
        exists: { type: boolean, const: false }
        reason: { $ref: "#/components/schemas/NoTourReason" }
        grid: { type: "null" }
        moves: { type: "null", description: If `include` asks for them. }
        next: { $ref: "#/components/schemas/NextMoves" }
    NoTourReason:
      type: object
      required: [code, message]
      properties:
        code: { type: string, description: "`colour_count`, `disconnected`, `dead_end`, `theorem` or `exhausted` (a finished search)." }
        message: { type: string }
        advice: { $ref: "#/components/schemas/Advice" }
        square: { $ref: "#/components/schemas/AnswerSquare", description: "The square that the message names, if any." }

    CountParts: { type: array, items: { type: string, enum: [by_start, next] } }
    CountQuestion:
      allOf:
        - $ref: "#/components/schemas/Board"
        - $ref: "#/components/schemas/TourDemands"
        - type: object
          properties:
            include: { $ref: "#/components/schemas/CountParts", description: "`next` needs `from` or `moves`, and `by_start` neither." }
    CountAnswer:
      type: object
      description: Counts are decimal strings.
      required: [count]
      properties:
        count: { type: string }
        cycles: { type: string, description: "With `closed` and no `from`, `to` or `moves`: the tours whatever their start and direction." }
        by_start:
          type: array
          description: A matrix of counts by first square, with null where that is blocked.
          items: { type: array, items: { type: [string, "null"] } }
        next:
          type: array
          description: The count after each legal next move, in reading order.
          items:
            type: object
            required: [square, count]
            properties:
              square: { $ref: "#/components/schemas/AnswerSquare" }
              count: { type: string }

    FirstNumber: { type: integer, enum: [0, 1], description: "What the clues and the solutions count from: 1 by default, but 0 if a clue is 0." }
    MaxSolutions: { type: integer, minimum: 1, maximum: 10000, description: "How many to list; 1 by default. All together may have 4,000,000 cells, holes included." }
    SolveParts: { type: array, items: { type: string, enum: [hint, clues] } }
    SolveQuestion:
      description: The board may have up to 144 open squares.
      allOf:
        - $ref: "#/components/schemas/Board"
        - type: object
          properties:
            clues:
              description: >-
                Some of a tour's numbers, with null for the rest; or such a grid as text. It gives the size. Without it, every tour fits.
                A clue that is out of range or blocked is `invalid_field`, and so is a matrix with three or more 0s. In text, bars on both
                sides of every row are a frame, and a king's `1 2 3 4` along a side needs the size too.
              oneOf: [{ $ref: "#/components/schemas/Matrix" }, { type: string }]
            first_number: { $ref: "#/components/schemas/FirstNumber" }
            max_solutions: { $ref: "#/components/schemas/MaxSolutions" }
            from: { $ref: "#/components/schemas/Square", description: A clue for the first number. }
            to: { $ref: "#/components/schemas/Square", description: A clue for the last number. }
            closed: { type: boolean, description: The last square must be one move from the first. }
            open: { type: boolean, description: The last square must not be one move from the first. Not with `closed`. }
            include: { $ref: "#/components/schemas/SolveParts" }
            format: { $ref: "#/components/schemas/Format" }
    SolveAnswer:
      type: object
      required: [solutions, more, unique]
      properties:
        solutions: { type: array, items: { $ref: "#/components/schemas/Matrix" }, description: In the same order every time. }
        more: { type: boolean, description: There are solutions beyond these. It is proved either way. }
        unique: { type: boolean, description: There is exactly one. }
        clues: { $ref: "#/components/schemas/Matrix", description: "With `include=clues`: the clues as they were read. A picture then shows only those." }
        closed: { type: boolean, const: true, description: "With `include=clues`: the request, or the clues' text, demands a closed tour." }
        hint:
          type: [object, "null"]
          description: >-
            If `include` asks for it: an empty square whose number follows by the simplest reason. Null if there is none, or no solution.
            From the simplest, the reasons are: (1) only one empty square is a move from a clue, or from the clues before and after the
            number; (2) a square has only two ways left in and out, and one is a clue; (3) as the first, but over more moves; (4) only one
            number can get to a square; (5) trial and error. `message` names squares as in chess, unless the request has `origin=1` or `axes=xy`.
          required: [square, number, message]
          properties:
            square: { $ref: "#/components/schemas/AnswerSquare" }
            number: { type: integer }
            message: { type: string }
    Level: { type: string, enum: [easy, hard], description: "An `easy` puzzle, the default, shows both ends, and needs only the first three reasons of a hint, over at most three moves. A `hard` one has as few clues as could be proved enough; on up to 36 squares, none can be spared." }
    PuzzleQuestion:
      description: The board may have up to 144 open squares.
      allOf:
        - $ref: "#/components/schemas/Board"
        - type: object
          properties:
            seed: { $ref: "#/components/schemas/Seed" }
            level: { $ref: "#/components/schemas/Level" }
            closed: { type: boolean, description: The tour is closed. Its solver must be told so too. }
            open: { type: boolean, description: The tour is not closed. Its solver must be told so too. }
            format: { $ref: "#/components/schemas/Format" }
    PuzzleAnswer:
      description: "`exists` tells which."
      oneOf:
        - type: object
          required: [exists, clues, clue_count, grid]
          properties:
            exists: { type: boolean, const: true }
            clues: { $ref: "#/components/schemas/Matrix", description: Null where unknown or blocked. }
            clue_count: { type: integer }
            grid: { $ref: "#/components/schemas/Matrix", description: "The solution, from 1." }
        - type: object
          required: [exists, reason, clues, clue_count, grid]
          properties:
            exists: { type: boolean, const: false }
            reason: { $ref: "#/components/schemas/NoTourReason" }
            clues: { type: "null" }
            clue_count: { type: "null" }
            grid: { type: "null" }

    BatchId: { type: string, description: "The sender's name for a request, echoed in its result." }
    Batch:
      type: object
      required: [requests]
      properties:
        requests: { type: array, maxItems: 100000, items: { $ref: "#/components/schemas/BatchRequest" } }
    BatchRequest:
      oneOf:
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /probability }
            body: { $ref: "#/components/schemas/ProbabilityQuestion" }
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /path }
            body: { $ref: "#/components/schemas/PathQuestion" }
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /tour/validate }
            body: { $ref: "#/components/schemas/VerdictQuestion" }
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /tour }
            body: { $ref: "#/components/schemas/TourQuestion" }
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /tour/count }
            body: { $ref: "#/components/schemas/CountQuestion" }
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /tour/solve }
            body: { $ref: "#/components/schemas/SolveQuestion" }
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /tour/puzzle }
            body: { $ref: "#/components/schemas/PuzzleQuestion" }
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /walk }
            body: { $ref: "#/components/schemas/WalkQuestion" }
        - type: object
          required: [route, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            route: { type: string, const: /walk/count }
            body: { $ref: "#/components/schemas/WalkCountQuestion" }
    BatchAnswer:
      type: object
      required: [results]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/BatchResult" } }
    BatchResult:
      description: The route's answer if `status` is 200, and else a problem.
      oneOf:
        - type: object
          required: [status, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            status: { type: integer, const: 200 }
            body:
              # A generated validator keeps only the members of the first that fits. A path may have a `count`, so it comes before CountAnswer, as a puzzle does before a tour.
              anyOf:
                - $ref: "#/components/schemas/ProbabilityAnswer"
                - $ref: "#/components/schemas/PathAnswer"
                - $ref: "#/components/schemas/Verdict"
                - $ref: "#/components/schemas/PuzzleAnswer"
                - $ref: "#/components/schemas/TourAnswer"
                - $ref: "#/components/schemas/CountAnswer"
                - $ref: "#/components/schemas/SolveAnswer"
                - $ref: "#/components/schemas/WalkAnswer"
                - $ref: "#/components/schemas/WalkCountAnswer"
        - type: object
          required: [status, body]
          properties:
            id: { $ref: "#/components/schemas/BatchId" }
            status: { type: integer, enum: [400, 404, 422, 503, 504] }
            body: { $ref: "#/components/schemas/Problem" }

    Advice:
      type: object
      description: >-
        There if a message about a paste, a square off the board, a verdict or a missing tour ends by saying what to send instead.
        A page can show `cause`, and put each cure in terms of its own controls.
      required: [cause, cures]
      properties:
        cause: { type: string, description: The message without that advice. }
        cures:
          type: array
          items: { type: string }
          description: >-
            `keep_line_ends`, `json_grid` (send the field `grid`), `read_as`, `read_as_indexes`, `axes`, `axes_xy`, `origin`, `from_and_to`, `name_holes`, `empty_is_hole`,
            `blocked`, `not_classic`, `solve` (ask `/tour/solve`), `reachable_only` or `closed`. Pass over any that you do not know.
    Problem:
      type: object
      description: RFC 9457.
      required: [type, title, status, detail, code]
      properties:
        type: { type: string, format: uri }
        title: { type: string }
        status: { type: integer }
        detail: { type: string, description: "What was wrong, and what would be right." }
        advice: { $ref: "#/components/schemas/Advice" }
        code:
          type: string
          description: >-
            400 `malformed_json`, `unknown_field`, `missing_field`, `duplicate_field`, `invalid_field`,
            `unreadable_tour`, `unreadable_path`, `malformed_multipart`, `malformed_request`; 404 `not_found`;
            405 `method_not_allowed`; 413 `body_too_large`; 414 `target_too_long`; 415 `unsupported_encoding`;
            431 `headers_too_large`; 422 `too_large`; 503 `overloaded`; 504 `deadline_exceeded`. The nginx configuration that
            comes with knightd adds 429 `rate_limited` and 502 `bad_gateway`.
        field: { type: string, description: "The field at fault, where there is one." }
        line: { type: integer, minimum: 1, description: "With `unreadable_tour` or `unreadable_path`: the line of the text at fault, from 1." }
        tours:
          type: array
          description: With `unreadable_tour`, and only if other tours of the paste could be read, a verdict for each of those.
          items: { $ref: "#/components/schemas/PastedVerdict" }
