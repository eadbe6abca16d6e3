package server_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
)

// The server is mounted beside a program's own routes, and answers a question from the rules.
func Example() {
	title, greeting := tickwire.NewService[string, string]("title"), tickwire.NewEvent[string]("greeting")
	game := tickwire.Game[struct{}]{
		Name: "hall",
		Parts: []tickwire.Part{
			greeting,
			title.OnReply(func(w *tickwire.World, name, title string, _ error) { greeting.Send(w, "Welcome, "+title+" "+name) }),
		},
		Join: func(w *tickwire.World, p *tickwire.Player) { title.Ask(w, p.Name()) },
	}
	games, err := server.New(server.Config{Games: []tickwire.AnyGame{game}, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	defer games.Close()
	_ = server.Provide(games, title, func(context.Context, *server.Room, string) (string, error) {
		return "Captain", nil // this may block, and may use secrets
	})
	mux := http.NewServeMux()
	mux.Handle("/tickwire/", games)
	web := httptest.NewServer(mux)
	defer web.Close()

	ctx, greeted := context.WithCancel(context.Background())
	defer greeted()
	if room, err := client.Join(ctx, web.URL, game, client.Options{Name: "Ada"}); err == nil {
		client.On(room, greeting, func(text string) { fmt.Println(text); greeted() })
		_ = room.Run(ctx, func() {})
	}
	// Output: Welcome, Captain Ada
}

func ExampleTrustProxies() {
	handler, err := server.TrustProxies(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		address, _, _ := strings.Cut(r.RemoteAddr, ":")
		fmt.Println(address)
	}), "10.0.0.0/8")
	if err != nil {
		log.Fatal(err)
	}
	for _, from := range []string{"10.1.2.3:4000", "192.0.2.9:4000"} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr = from
		request.Header.Set("X-Forwarded-For", "198.51.100.7")
		handler.ServeHTTP(httptest.NewRecorder(), request)
	}
	// Output:
	// 198.51.100.7
	// 192.0.2.9
}
