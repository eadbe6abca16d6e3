package launch

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
)

func TestTheFullestLogHoldsNoPasswordTokenOrTicket(t *testing.T) {
	t.Parallel()
	const password, adminToken = "hunter2 is long enough", "hunter3 is long enough"
	admin := freeAddress()
	l := start(t, "--log-level", "debug", "--admin", admin, "--admin-token", adminToken)
	post := func(path, token, body string) (answer struct{ Token, Ticket string }) {
		request := must(http.NewRequest(http.MethodPost, "http://"+l.address+"/tickwire/"+path, strings.NewReader(body)))
		request.Header, request.Close = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}, true
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		_ = json.NewDecoder(response.Body).Decode(&answer) // an empty secret is in every log, and so fails the test
		return answer
	}
	token := post("account/register", "", `{"name": "Ada", "password": "`+password+`"}`).Token
	ticket := post("games/count/ticket", token, "").Ticket
	post("account/sign-in", "", `{"name": "Ada", "password": "not `+password+`"}`)
	post("csp-report", "", `{"csp-report": {"effective-directive": "img-src", "document-uri": "/?hunter4", "blocked-uri": "https://a:hunter5@b/hunter6"}}`)
	l.playAs("http://"+l.address, token)
	contains(t, get("http://"+admin+"/metrics", "Authorization", "Bearer not "+adminToken), " 401 ")
	contains(t, fetch(nil, http.MethodPost, "http://"+admin+"/api/servers/local/drain", "Authorization", "Bearer "+adminToken), " 200 ")
	l.stop()

	contains(t, l.log(), "msg=connected", "blocked something", "draining the server")
	lacks(t, l.log(), "hunter", token, ticket, base64.RawURLEncoding.EncodeToString([]byte(`{"account`)))
}
