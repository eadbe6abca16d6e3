package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/tickwire/tickwire/web"
)

const (
	sdkFolder   = "sdk"
	gamesFolder = "games"
)

const generatedConfig = `{
  "compilerOptions": {
    "strict": true,
    "target": "ES2022",
    "lib": ["ES2023", "DOM", "DOM.Iterable"],
    "module": "ESNext",
    "moduleResolution": "Bundler",
    "allowImportingTsExtensions": true,
    "isolatedModules": true,
    "noEmit": true,
    "skipLibCheck": true,
    "paths": {
      "tickwire": ["./sdk/index.ts"],
      "tickwire/*": ["./games/*.ts"]
    }
  },
  "files": ["assets.d.ts"],
  "include": ["../**/*"]
}
`

const projectConfig = `{
  "extends": "./.tickwire/tsconfig.json"
}
`

// Types installs the npm packages and generates the TypeScript that pages import.
func (p *Project) Types(ctx context.Context) error {
	if err := p.installPackages(ctx); err != nil {
		return err
	}
	modules, err := p.describe(ctx)
	if err != nil {
		return err
	}
	return p.writeTypeScript(modules)
}

// writeTypeScript saves what pages import, and the settings with which an editor finds it.
func (p *Project) writeTypeScript(gameModules map[string][]byte) error {
	sdk, err := sdkFiles()
	if err != nil {
		return err
	}
	err = errors.Join(
		writeFolder(p.work(sdkFolder), sdk),
		writeFolder(p.work(gamesFolder), gameModules),
		writeFile(p.work("assets.d.ts"), assetDeclarations()),
		writeFile(p.work("tsconfig.json"), []byte(generatedConfig)),
	)
	if own := filepath.Join(p.dir, "tsconfig.json"); err == nil && !isFile(own) {
		return writeFile(own, []byte(projectConfig))
	}
	return err
}

func sdkFiles() (map[string][]byte, error) {
	files := map[string][]byte{"package.json": []byte(`{"sideEffects": false}` + "\n")}
	err := fs.WalkDir(web.Source, "src", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, "src/")], err = web.Source.ReadFile(name)
		}
		return err
	})
	return files, err
}

// assetDeclarations tells TypeScript that importing an image, a sound or a font gives its URL.
func assetDeclarations() []byte {
	text := []byte(generatedHeader + "declare module \"*.css\" {}\n")
	for _, extension := range assetExtensions() {
		text = fmt.Appendf(text, "declare module \"*%s\" { const url: string; export default url; }\n", extension)
	}
	return text
}
