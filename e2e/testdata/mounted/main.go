// Command mounted is a web program that had routes of its own before it had a game.
package main

import (
	"context"
	"embed"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/e2e/testdata/mounted/rules"
	"github.com/tickwire/tickwire/launch/wasmfiles"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/store"
	"github.com/tickwire/tickwire/store/sqlite"
)

//go:embed wasm
var embedded embed.FS

func mount(mux *http.ServeMux, db store.Store, pageOrigins []string) (*server.Server, error) {
	wasm, err := wasmfiles.Open(embedded, "wasm")
	if err != nil {
		return nil, err
	}
	games, err := server.New(server.Config{
		Games:          []tickwire.AnyGame{rules.Game},
		WebAssembly:    wasm.URLs(),
		Store:          db,
		AllowedOrigins: pageOrigins,
	})
	if err != nil {
		return nil, err
	}
	mux.Handle("/tickwire/", games)
	mux.Handle(wasmfiles.Path, wasm)
	return games, nil
}

// The arguments are a folder of pages to serve, and then the other origins that may play.
func main() {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(os.Args[1])))
	mux.HandleFunc("GET /api/hello", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "from the shop") })
	db, err := sqlite.Open(context.Background(), "shop.db")
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	games, err := mount(mux, db, os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
	defer games.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Print(http.Serve(listener, mux))
}
