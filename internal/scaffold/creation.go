package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A creation remembers what it has put on the disk, so that it can take that away and nothing else.
type creation struct {
	made      []string
	generated []string // files and folders that other steps may make
}

func (c *creation) write(dir string, files map[string][]byte) error {
	// First the file that two commands racing for one folder would both need.
	if err := c.file(filepath.Join(dir, "go.mod"), files["go.mod"]); err != nil {
		return err
	}
	for name, data := range files {
		if name == "go.mod" {
			continue
		}
		if err := c.file(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	return nil
}

func (c *creation) file(name string, data []byte) error {
	if err := c.folder(filepath.Dir(name)); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	c.made = append(c.made, name)
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (c *creation) folder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir {
		return err
	}
	if err := c.folder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	c.made = append(c.made, dir)
	return nil
}

func (c *creation) expect(dir string, names ...string) {
	for _, name := range names {
		c.generated = append(c.generated, filepath.Join(dir, name))
	}
}

func (c *creation) undo() {
	for _, name := range c.generated {
		_ = os.RemoveAll(name) // the first error is the one to report
	}
	for _, name := range slices.Backward(c.made) {
		_ = os.Remove(name) // a folder stays if someone else has put a file in it
	}
}
