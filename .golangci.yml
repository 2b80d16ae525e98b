version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - rowserrcheck
    - sloglint
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    # The import rules of ARCHITECTURE.md: of Warren's own packages, each may
    # import only those listed. Tests may import any.
    depguard:
      rules:
        games:
          files: ["**/games/**", "**/internal/generate/**", "**/internal/leveltext/**", "**/internal/cellset/**", "!$test"]
          list-mode: lax
          deny: &ours [{ pkg: warren/, desc: see the import rules in ARCHITECTURE.md }]
          allow: [warren/games, warren/internal/leveltext, warren/internal/cellset]
        mazes:
          files: ["**/mazes/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/games, warren/internal/generate, warren/internal/leveltext]
        line:
          files: ["**/internal/line/**", "**/internal/gate/**", "**/internal/metrics/**", "!$test"]
          list-mode: lax
          deny: *ours
        prometheus:
          files: ["$all", "!**/internal/metrics/**", "!**/bench/**"]
          list-mode: lax
          deny: [{ pkg: github.com/prometheus, desc: offer a hook for cmd/warren to tie to internal/metrics }]
        transports:
          files: ["**/sshserver/**", "**/internal/telnet/**", "**/internal/web/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/internal/line, warren/internal/gate]
        session:
          files: ["**/session/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/internal/line]
        render:
          files: ["**/internal/render/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/games, warren/internal/line]
        screens:
          files: ["**/internal/screens/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/mazes
            - warren/session
            - warren/internal/account
            - warren/internal/attempt
            - warren/internal/classroom
            - warren/internal/roster
            - warren/internal/line
            - warren/internal/presence
            - warren/internal/render
            - warren/internal/room
            - warren/internal/screens/controls
            - warren/internal/store
        attempt:
          files: ["**/internal/attempt/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/games, warren/mazes]
        store:
          files: ["**/internal/store/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/games, warren/mazes, warren/internal/attempt]
        room:
          files: ["**/internal/room/**", "**/internal/chase/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/games, warren/mazes, warren/internal/attempt, warren/internal/chase, warren/internal/decency, warren/internal/line]
        clients:
          files: ["**/internal/bot/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/games, warren/mazes, warren/session, warren/internal/line, warren/internal/render]
        load:
          files: ["**/internal/load/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/games, warren/mazes, warren/internal/account, warren/internal/leveltext, warren/internal/line, warren/internal/render, warren/internal/room]
        classroom:
          files: ["**/internal/classroom/**", "**/internal/projector/**", "**/internal/replaypage/**", "**/internal/roster/**", "**/internal/teachers/**", "**/internal/upload/**", "**/internal/backup/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: warren/session, desc: only screens know the session }
            - { pkg: warren/internal/screens, desc: only cmd knows the screens }
        cluster:
          files: ["**/internal/cluster/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/games, warren/mazes, warren/internal/attempt, warren/internal/presence, warren/internal/room, warren/internal/store]
        nats:
          files: ["$all", "!**/internal/cluster/**"]
          list-mode: lax
          deny: [{ pkg: github.com/nats-io, desc: only internal/cluster knows that there are other nodes }]
        people:
          files: ["**/internal/account/**", "**/internal/presence/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [warren/internal/attempt, warren/internal/decency, warren/internal/line, warren/internal/store]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [warren]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
