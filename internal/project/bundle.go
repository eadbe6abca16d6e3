package project

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// bundle is what a script or a stylesheet became.
type bundle struct {
	url        string
	stylesheet string   // the CSS that a script imports, if any
	chunks     []string // code that a script shares with others
}

// companionTags loads what the bundle needs without waiting for the bundle itself.
func (b bundle) companionTags() string {
	var tags strings.Builder
	if b.stylesheet != "" {
		tags.WriteString(linkTag(`rel="stylesheet"`, b.stylesheet))
	}
	for _, chunk := range b.chunks {
		tags.WriteString(linkTag(`rel="modulepreload"`, chunk))
	}
	return tags.String()
}

// bundles is what all of a project's scripts and stylesheets became.
type bundles struct {
	files   site
	byEntry map[string]bundle
}

// bundle takes the entries together, so that pages which use the same library download it once.
func (p *Project) bundle(entries []string, mode Mode) (*bundles, error) {
	options := p.bundleOptions(mode)
	names := outputNames(entries)
	for _, entry := range entries {
		if point := (api.EntryPoint{InputPath: entry, OutputPath: names[entry]}); !slices.Contains(options.EntryPointsAdvanced, point) {
			options.EntryPointsAdvanced = append(options.EntryPointsAdvanced, point)
		}
	}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, Diagnostics(formatMessages(result.Errors, api.ErrorMessage))
	}
	if len(result.Warnings) > 0 {
		fmt.Fprintf(p.progress, "\n%s\n", formatMessages(result.Warnings, api.WarningMessage))
	}
	made := &bundles{site{}, map[string]bundle{}}
	for _, file := range result.OutputFiles {
		made.files[assetsPath+filepath.Base(file.Path)] = siteFile{file.Contents, true}
	}

	byName, err := readMetafile(result.Metafile)
	for entry, name := range names {
		made.byEntry[entry] = byName[name]
	}
	return made, err
}

func (p *Project) bundleOptions(mode Mode) api.BuildOptions {
	options := api.BuildOptions{
		AbsWorkingDir: p.dir,
		Outdir:        p.work("assets"), // only names the outputs, which stay in memory
		PublicPath:    assetsPath,
		EntryNames:    "[name]-[hash]",
		ChunkNames:    "chunk-[hash]",
		AssetNames:    "[name]-[hash]",
		Bundle:        true,
		Splitting:     true,
		Metafile:      true,
		Format:        api.FormatESModule,
		Target:        api.ES2022,
		Loader:        map[string]api.Loader{},
		Plugins:       []api.Plugin{{Name: "tickwire", Setup: p.resolveImports}},
	}
	for _, extension := range assetExtensions() {
		options.Loader[extension] = api.LoaderFile
	}
	if mode == dev {
		options.Sourcemap = api.SourceMapLinked
	} else {
		options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	}
	return options
}

// resolveImports finds the SDK and the games' modules, whatever the project's tsconfig.json says.
func (p *Project) resolveImports(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^tickwire(/|$)`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if args.Path == "tickwire" {
			// Otherwise every page reaches every module through the index, and they all share one chunk.
			return api.OnResolveResult{Path: p.work(sdkFolder, "index.ts"), SideEffects: api.SideEffectsFalse}, nil
		}
		var known []string
		for _, g := range p.games {
			if args.Path == "tickwire/"+g.name {
				return api.OnResolveResult{Path: p.work(gamesFolder, g.name+".ts")}, nil
			}
			known = append(known, "tickwire/"+g.name)
		}
		return api.OnResolveResult{}, fmt.Errorf("%s is not a game of this project, which has %s", args.Path, strings.Join(known, ", "))
	})
	// In a stylesheet, url(/x) is a path on the server, not on the disk.
	build.OnResolve(api.OnResolveOptions{Filter: `^/`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{External: args.Kind == api.ResolveCSSURLToken}, nil
	})
}

// outputNames gives each entry a name of its own, by which its output is found again.
func outputNames(entries []string) map[string]string {
	names, taken := map[string]string{}, map[string]bool{"chunk": true}
	for _, entry := range entries {
		if names[entry] != "" {
			continue
		}
		stem := strings.TrimSuffix(filepath.Base(entry), filepath.Ext(entry))
		name := stem
		for n := 2; taken[name]; n++ {
			name = stem + strconv.Itoa(n)
		}
		names[entry], taken[name] = name, true
	}
	return names
}

// readMetafile returns the bundles that esbuild made, by their names without the hash.
func readMetafile(text string) (map[string]bundle, error) {
	var metafile struct {
		Outputs map[string]struct {
			EntryPoint, CSSBundle string
			Imports               []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(text), &metafile); err != nil {
		return nil, fmt.Errorf("reading esbuild's report: %w", err)
	}
	bundles := map[string]bundle{}
	for file, output := range metafile.Outputs {
		if output.EntryPoint == "" {
			continue
		}
		name := path.Base(file)
		b := bundle{url: assetsPath + name}
		if output.CSSBundle != "" {
			b.stylesheet = assetsPath + path.Base(output.CSSBundle)
		}
		for _, imported := range output.Imports {
			if _, ours := metafile.Outputs[imported.Path]; ours && imported.Kind == "import-statement" {
				b.chunks = append(b.chunks, assetsPath+path.Base(imported.Path))
			}
		}
		bundles[name[:strings.LastIndexByte(name, '-')]] = b
	}
	return bundles, nil
}

func formatMessages(messages []api.Message, kind api.MessageKind) string {
	return strings.TrimSpace(strings.Join(api.FormatMessages(messages, api.FormatMessagesOptions{Kind: kind}), ""))
}
