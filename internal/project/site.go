package project

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const assetsPath = "/assets/"

// site is everything that a project serves, by URL path.
type site map[string]siteFile

type siteFile struct {
	data   []byte
	hashed bool
}

// addHashed serves data under a name that changes with it, and returns the path.
func (s site) addHashed(name string, data []byte) string {
	dotted := path.Ext(name)
	urlPath := assetsPath + strings.TrimSuffix(name, dotted) + "-" + contentHash(data)[:12] + dotted
	s[urlPath] = siteFile{data, true}
	return urlPath
}

// addFolder serves the public files of a web folder at their own paths under prefix.
func (s site) addFolder(prefix, dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(dir, name)
		switch {
		case name == "." && errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil || name == "." || name == pageFile:
			return err
		case isPrivate(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isPrivate(entry.Name()) || !isFile(file):
			return nil
		}
		data, err := os.ReadFile(file)
		if entry.Name() == pageFile {
			name = strings.TrimSuffix(name, pageFile)
		}
		s[prefix+name] = siteFile{data: data}
		return err
	})
}

func (g *game) pagePath() string { return strings.TrimPrefix("/"+g.folder+"/", "/.") }

// addPages bundles the front page and each game's page, and adds the other files of their folders.
func (p *Project) addPages(s site, mode Mode) error {
	games := p.games
	if games[0].folder != "." {
		games = append([]*game{{folder: "."}}, games...) // the front page, which has no rules
	}
	var pages []*page
	var entries []string
	for _, g := range games {
		dir, urlPath := filepath.Join(p.dir, g.folder, webFolder), g.pagePath()
		if err := s.addFolder(urlPath, dir); err != nil {
			return err
		}
		if !isFile(filepath.Join(dir, pageFile)) {
			continue
		}
		parsed, err := readPage(dir, urlPath, g)
		if err != nil {
			return err
		}
		pages = append(pages, parsed)
		entries = append(entries, parsed.entries()...)
	}

	if p.bundled == nil {
		var err error
		if p.bundled, err = p.bundle(entries, mode); err != nil {
			return err
		}
	}
	maps.Copy(s, p.bundled.files)
	for _, parsed := range pages {
		text, err := parsed.render(s, p.bundled.byEntry)
		if err != nil {
			return err
		}
		s[parsed.urlPath], p.pageVersions[parsed.game] = siteFile{data: text}, parsed.version
	}
	return nil
}
