version: "2"
linters:
  enable: [depguard, errorlint, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    depguard:
      rules: # imports point one way: main, kernelpkg, solvers, tables, internal
        solvers:
          files: ["**/solvers/**"]
          deny:
            - {pkg: github.com/puzzlelab/puzzlelab/kernelpkg, desc: solvers know nothing of notebooks}
        tables:
          files: ["**/tables/**", "${base-path}/internal/**"]
          deny:
            - {pkg: github.com/puzzlelab/puzzlelab/kernelpkg, desc: imports point one way}
            - {pkg: github.com/puzzlelab/puzzlelab/solvers, desc: imports point one way}
        leaves:
          files: ["${base-path}/internal/**"]
          deny:
            - {pkg: github.com/puzzlelab/puzzlelab/tables, desc: imports point one way}
        plain-data:
          files: ["**/kernelpkg/nb/**", "**/kernelpkg/plot/**", "**/kernelpkg/internal/output/**", "!$test"]
          deny:
            - {pkg: github.com/puzzlelab/puzzlelab/solvers, desc: values offer plain data through small interfaces}
        bundler:
          files: ["$all", "!**/kernelpkg/internal/web/**", "!**/launch/**", "!**/e2e/**"]
          deny:
            - {pkg: github.com/evanw/esbuild, desc: no cell may link the bundler}
            - {pkg: github.com/puzzlelab/puzzlelab/kernelpkg/internal/web, desc: no cell may link the bundler}
        gonb:
          files: ["$all", "!**/kernelpkg/nb/**", "!**/kernelpkg/kernel/**"]
          deny:
            - {pkg: github.com/janpfeifer/gonb, desc: only nb and the kernel talk to GoNB}
    misspell:
      mode: restricted
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
