package project

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/tickwire/tickwire/internal/devlink"
	"github.com/tickwire/tickwire/internal/webfiles"
	"github.com/tickwire/tickwire/web"
)

// addDevScript ends each page with the script that reloads it and shows problems, and describes them.
func (p *Project) addDevScript(s site) map[string]devlink.Page {
	// Any page may fetch a file whose name has no hash.
	var pagePaths []string
	var plain []byte
	for _, urlPath := range slices.Sorted(maps.Keys(s)) {
		if contentType(urlPath) == textTypes[".html"] {
			pagePaths = append(pagePaths, urlPath)
		} else if !s[urlPath].hashed {
			plain = append(plain, urlPath+contentHash(s[urlPath].data)...)
		}
	}
	pages := map[string]devlink.Page{}
	for _, urlPath := range pagePaths {
		text := s[urlPath].data
		described := devlink.Page{Version: contentHash(slices.Concat(plain, text))}
		if i := slices.IndexFunc(p.games, func(g *game) bool { return g.pagePath() == urlPath }); i >= 0 {
			g := p.games[i]
			described = devlink.Page{Game: g.name, Rules: g.wasmURL, Version: contentHash(slices.Concat(plain, []byte(p.pageVersions[g])))}
		}
		pages[urlPath], s[urlPath] = described, siteFile{data: slices.Concat(text, []byte(devlink.ScriptTag(urlPath, described.Version)))}
	}
	return pages
}

// inMemory packs a site without compressing it, which would take longer than a local download.
func (s site) inMemory() (files devlink.Folder, version string) {
	files, manifest := devlink.Folder{}, webfiles.Manifest{}
	for urlPath, file := range s {
		content := file.data
		if file.hashed {
			content = []byte(urlPath) // which stands for megabytes
		}
		blob := contentHash(content)
		files[blob], manifest[urlPath] = file.data, webfiles.File{Blob: blob, ContentType: contentType(urlPath), Immutable: file.hashed}
	}
	files[webfiles.ManifestName], _ = json.Marshal(manifest) // plain data
	return files, contentHash(files[webfiles.ManifestName])
}

// devTools bundles the inspector and the script in pages, straight from their embedded source.
func devTools() (devlink.Folder, error) {
	s := site{}
	for urlPath, name := range map[string]string{
		devlink.ScriptPath:                  "dev/page.ts",
		devlink.InspectorPath:               "dev/inspector/index.html",
		devlink.InspectorPath + "main.js":   "dev/inspector/main.ts",
		devlink.InspectorPath + "style.css": "dev/inspector/style.css",
	} {
		read := web.Dev.ReadFile
		if path.Ext(name) == ".ts" {
			read = bundleEmbedded
		}
		data, err := read(name)
		if err != nil {
			return nil, err
		}
		s[urlPath] = siteFile{data: data}
	}
	files, _ := s.inMemory()
	return files, nil
}

func bundleEmbedded(entry string) ([]byte, error) {
	setup := func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			name := path.Join(path.Dir(args.Importer), strings.TrimSuffix(args.Path, ".ts")+".ts")
			return api.OnResolveResult{Path: name, Namespace: "tickwire"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			folder := web.Source
			if strings.HasPrefix(args.Path, "dev/") {
				folder = web.Dev
			}
			source, err := fs.ReadFile(folder, args.Path)
			return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderTS}, err
		})
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Format: api.FormatESModule, Target: api.ES2022,
		Plugins: []api.Plugin{{Name: "embedded", Setup: setup}},
	})
	if len(result.Errors) > 0 {
		return nil, Diagnostics(formatMessages(result.Errors, api.ErrorMessage))
	}
	return result.OutputFiles[0].Contents, nil
}
