// Package durable writes the files that a server leaves for the next one.
package durable

import (
	"errors"
	"os"
	"path/filepath"
)

// Write makes a private file that is either whole and on disk, or not there under its name.
func Write(path string, data []byte) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, "writing-")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	if entries, err := os.Open(folder); err == nil { // the name is on disk only once its folder is
		_, _ = entries.Sync(), entries.Close() // some systems cannot sync a folder
	}
	return nil
}
