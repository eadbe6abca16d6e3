// Command typecheck reports what would not compile, for the system that GOOS names, in the packages
// that its arguments name. It takes seconds where building all that they import takes a minute.
package main

import (
	"log"
	"os"

	"golang.org/x/tools/go/packages"
)

func main() {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax &^ packages.NeedTypesInfo}, os.Args[1:]...)
	if err != nil || len(loaded) == 0 {
		log.Fatalln("nothing was loaded:", err)
	}
	if packages.PrintErrors(loaded) > 0 {
		os.Exit(1)
	}
}
