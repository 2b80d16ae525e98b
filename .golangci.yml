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
    # These rules hold the layers in ARCHITECTURE.md. Each denies all of Warren's
    # packages, and then lists those that its layer may import. Tests may import any.
    depguard:
      rules:
        games:
          files:
            - "${base-path}/games/**"
            - "${base-path}/internal/text/**"
            - "${base-path}/internal/fair/**"
            - "!$test"
          list-mode: lax
          deny: &ours [{ pkg: warren/, desc: see the layers in ARCHITECTURE.md }]
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
        play:
          files:
            - "${base-path}/mazes/**"
            - "${base-path}/internal/play/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/play
        store:
          files:
            - "${base-path}/internal/store/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/play
            - warren/internal/store
        # A service never imports a terminal.
        services:
          files:
            - "${base-path}/internal/app/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/play
            - warren/internal/store
            - warren/internal/app
        # A connection knows no game and no service.
        connections:
          files:
            - "${base-path}/session/**"
            - "${base-path}/sshserver/**"
            - "${base-path}/internal/transport/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/transport
        # A front end never imports the store.
        frontends:
          files:
            - "${base-path}/internal/ui/**"
            - "${base-path}/internal/web/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/play
            - warren/internal/app
            - warren/internal/transport
            - warren/session
            - warren/internal/ui
            - warren/internal/web
        cluster:
          files:
            - "${base-path}/internal/cluster/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/play
            - warren/internal/store
            - warren/internal/app
        server:
          files:
            - "${base-path}/internal/server/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/play
            - warren/internal/store
            - warren/internal/app
            - warren/internal/transport
            - warren/sshserver
            - warren/internal/ui
            - warren/internal/web
            - warren/internal/cluster
            - warren/internal/server
        # A client never opens the database.
        clients:
          files:
            - "${base-path}/internal/client/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/play
            - warren/internal/store/datadir
            - warren/internal/app
            - warren/internal/transport
            - warren/session
            - warren/internal/ui
            - warren/internal/client
        # The program only parses flags, into the types that it passes on.
        flags:
          files:
            - "${base-path}/cmd/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/internal/text
            - warren/internal/fair
            - warren/internal/play
            - warren/internal/store/datadir
            - warren/internal/transport/term
            - warren/sshserver
            - warren/internal/server
            - warren/internal/client
        # An example uses only what another module can.
        examples:
          files:
            - "${base-path}/examples/**"
            - "!$test"
          list-mode: lax
          deny: *ours
          allow:
            - warren/games
            - warren/mazes
            - warren/session
            - warren/sshserver
        # Each of these libraries has one user.
        prometheus:
          files: ["$all", "!${base-path}/internal/server/metrics/**", "!${base-path}/bench/**"]
          list-mode: lax
          deny: [{ pkg: github.com/prometheus, desc: declare a small interface that internal/server/metrics implements }]
        nats:
          files: ["$all", "!${base-path}/internal/cluster/**"]
          list-mode: lax
          deny: [{ pkg: github.com/nats-io, desc: only internal/cluster talks to other nodes }]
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
