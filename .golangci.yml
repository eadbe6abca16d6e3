version: "2"

run:
  relative-path-mode: cfg

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/tickwire/tickwire]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - nilnesserr
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign

  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      - { path: _test\.go$, linters: [depguard] }
      # The page calls these functions, through go:wasmexport.
      - { path: ^launch/browser/wasm\.go$, linters: [unused] }

  settings:
    depguard:
      # Imports point down. The layers are listed from the top, and each rule keeps the folders that
      # come after a layer from importing it.
      rules:
        below-programs:
          files:
            - "${base-path}/{cmd,launch,ticktest,admin,server,cluster,client,store,steer,geom}/**"
            - "${base-path}/internal/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/arcade, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/examples, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/bench, desc: imports point down }
        below-cmd:
          files:
            - "${base-path}/{launch,ticktest,admin,server,cluster,client,store,steer,geom}/**"
            - "${base-path}/internal/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/cmd, desc: imports point down }
        below-launch:
          files:
            - "${base-path}/{ticktest,admin,server,cluster,client,store,steer,geom}/**"
            - "${base-path}/internal/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/launch, desc: imports point down }
        below-ticktest:
          files:
            - "${base-path}/{server,cluster,client,store,steer,geom}/**"
            - "${base-path}/internal/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/ticktest, desc: imports point down }
        below-server:
          files:
            - "${base-path}/{cluster,client,store,steer,geom}/**"
            - "${base-path}/internal/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/server, desc: imports point down }
        below-client:
          files:
            - "${base-path}/{steer,geom}/**"
            - "${base-path}/internal/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/client, desc: imports point down }
        below-store:
          files:
            - "${base-path}/{steer,geom}/**"
            - "${base-path}/internal/{room,replica,netsim,driver,replay,snapshot,wire,world,rows,schema,bits,bridge}/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/store, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/accounts, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/recorder, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/mesh, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/cluster, desc: imports point down }
        below-edges:
          files:
            - "${base-path}/{steer,geom}/**"
            - "${base-path}/internal/{room,replica,netsim,driver,replay,snapshot,wire,world,rows,schema,bits}/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/internal/project, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/webfiles, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/serverflags, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/bridge, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/socket, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/datagram, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/typescript, desc: imports point down }
        below-root:
          files:
            - "${base-path}/{steer,geom}/**"
            - "${base-path}/internal/{room,replica,netsim,driver,replay,snapshot,wire,world,rows,schema,bits}/**"
          deny:
            - { pkg: github.com/tickwire/tickwire$, desc: imports point down }
        below-cores:
          files:
            - "${base-path}/{steer,geom}/**"
            - "${base-path}/internal/{snapshot,wire,world,rows,schema,bits}/**"
          deny:
            - { pkg: github.com/tickwire/tickwire/internal/room, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/replica, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/netsim, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/driver, desc: imports point down }
        below-codecs:
          files:
            - "${base-path}/{steer,geom}/**"
            - "${base-path}/internal/{world,rows,schema,bits}/**"
          deny:
            - { pkg: github.com/tickwire/tickwire/internal/snapshot, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/wire, desc: imports point down }
        below-world:
          files:
            - "${base-path}/{steer,geom}/**"
            - "${base-path}/internal/{rows,schema,bits,warm}/**"
          deny:
            - { pkg: github.com/tickwire/tickwire/internal/world, desc: imports point down }
        below-data:
          files:
            - "${base-path}/{steer,geom}/**"
          deny:
            - { pkg: github.com/tickwire/tickwire/internal/rows, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/schema, desc: imports point down }
            - { pkg: github.com/tickwire/tickwire/internal/bits, desc: imports point down }
        below-steer:
          files:
            - "${base-path}/geom/**"
            - "${base-path}/internal/**"
            - "${base-path}/*.go"
          deny:
            - { pkg: github.com/tickwire/tickwire/steer, desc: imports point down }

        public-api-only:
          files: ["${base-path}/{arcade,examples}/**"]
          deny:
            - { pkg: github.com/tickwire/tickwire/internal, desc: a game uses only what any author can }

        small-webassembly:
          files:
            - "${base-path}/*.go"
            - "${base-path}/{steer,geom}/**"
            - "${base-path}/internal/{bits,schema,rows,world,wire,snapshot,replica,replay,netsim,room,bridge}/**"
          deny:
            - { pkg: fmt, desc: it adds to every game's download }
            - { pkg: encoding/json, desc: it adds to every game's download }
            - { pkg: log/slog, desc: it adds to every game's download }
            - { pkg: net/http, desc: it adds to every game's download }
