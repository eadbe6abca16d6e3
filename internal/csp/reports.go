package csp

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/time/rate"
)

// ReportPath is where browsers say what the policy has blocked.
const ReportPath = "/tickwire/csp-report"

// Reports logs what browsers report, so that nothing is blocked in silence. Anyone can send a report,
// so few are logged, and without the parts of a URL that may hold a token.
func Reports(log *slog.Logger) http.Handler {
	const longestReport, longestField = 16 << 10, 200
	pace := rate.NewLimiter(rate.Every(time.Minute), 10)
	clip := func(text string) string { return text[:min(len(text), longestField)] }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			Report struct {
				Page      string `json:"document-uri"`
				Directive string `json:"effective-directive"`
				Blocked   string `json:"blocked-uri"`
			} `json:"csp-report"`
		}
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, longestReport)).Decode(&body)
		page, badPage := url.Parse(body.Report.Page)
		blocked, badBlocked := url.Parse(body.Report.Blocked)
		if err != nil || badPage != nil || badBlocked != nil || body.Report.Directive == "" {
			http.Error(w, "this is not a report of a content security policy", http.StatusBadRequest)
			return
		}
		what := blocked.Path // a word, such as "inline" or "eval"
		if blocked.Scheme != "" {
			what = blocked.Scheme + "://" + blocked.Host
		}
		if pace.Allow() {
			log.Warn("a browser says that the content security policy blocked something; if it is yours, allow it with a "+MetaName+" meta tag or --csp",
				"page", clip(page.Path), "directive", clip(body.Report.Directive), "blocked", clip(what))
		}
		w.WriteHeader(http.StatusNoContent)
	})
}
