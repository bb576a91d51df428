package storage

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	isStandby = "the PostgreSQL server is read-only, as a standby is: try again once a failover is over; if it lasts, " +
		"name the primary in the URL, and check default_transaction_read_only and target_session_attrs"
	isNotStandby = "no PostgreSQL server in the URL is of the kind that target_session_attrs asks for: " +
		"take it out of the URL, or name such a server"
	isUnreplicated = "PostgreSQL is waiting for a synchronous standby to confirm a commit: " +
		"bring the standby back, or change synchronous_standby_names, then try again"
	isMisconfigured = "PostgreSQL refused an option in the URL or in PGOPTIONS: correct its name or its value"
	isUnserved      = "the database took rulesd's login and then did not answer: try again; behind a pooler such as PgBouncer, " +
		"check that PostgreSQL is running, and raise pool_size or set pool_mode to transaction"
	isStatementPool = "the pooler is in statement mode, which allows no transactions: set pool_mode to transaction or session"
	// isNotPassedOn takes what the pooler did, and the setting's name.
	isNotPassedOn = "the pooler (such as PgBouncer) %s the setting %s, which is in the URL or in PGOPTIONS: take it out, and " +
		"set it on the server instead, as in ALTER ROLE name SET %s = value, then have the pooler reconnect"
)

var (
	errUnconfirmed  = errors.New("the commit got no answer")
	errUnreplicated = errors.New("an earlier commit is still waiting in SyncRep")
	errUnserved     = errors.New("the first query got no answer")
	errMayBeBehind  = errors.New("a read-only server cannot tell that an encounter has not ended")
)

// postgresStates explains SQLSTATE codes, and whole classes by their first two characters.
var postgresStates = map[string]string{
	"08": isAway, "57": isAway, "57014": isSlow,
	"40": isLocked, "55P03": isLocked,
	"53": isCrowded, "53100": isFull,
	"25006": isStandby,
	"28":    isDenied, "42501": isDenied,
	"3D": isMissing, "3F": isMissing,
	"58":    isFailing,
	"XX001": isDamaged, "XX002": isDamaged, "42P01": isDamaged,
}

func explainPostgres(err error) string {
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	switch {
	case errors.Is(err, errUnreplicated):
		return isUnreplicated
	case errors.Is(err, errMayBeBehind), errors.Is(err, pgconn.ErrReadOnlyConnection), errors.Is(err, pgconn.ErrStandbyConnection):
		return isStandby
	case errors.Is(err, pgconn.ErrReadWriteConnection), errors.Is(err, pgconn.ErrPrimaryConnection):
		return isNotStandby
	case errors.Is(err, errUnserved):
		return isUnserved
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && len(failure.Code) > 2 {
		switch code := failure.Code; {
		case code == "08P01":
			return explainPooler(failure.Message)
		case connecting && (code == "42704" || code == "22023" || code == "42601" || code == "55P02"):
			return isMisconfigured // an unknown name, a bad value, bad syntax, or not a session's to set
		case postgresStates[code] != "":
			return postgresStates[code]
		default:
			return postgresStates[code[:2]]
		}
	}
	if connecting && !errors.Is(err, context.Canceled) {
		return isAway
	}
	return ""
}

var refusedSetting = regexp.MustCompile(`^unsupported startup parameter[^:]*: ([\w.]+)`)

// explainPooler goes by the text, since PgBouncer gives all its own errors one code.
func explainPooler(text string) string {
	if match := refusedSetting.FindStringSubmatch(text); match != nil {
		return notPassedOn("refuses", match[1])
	}
	for _, known := range []struct{ phrase, message string }{
		{"statement pooling", isStatementPool},
		{"no such database", isMissing},
		{"authentication failed", isDenied},
		{"no such user", isDenied},
		{"login rejected", isDenied},
		{"no more connections", isCrowded},
		{"query_wait_timeout", isUnserved},
	} {
		if strings.Contains(text, known.phrase) {
			return known.message
		}
	}
	return isAway
}

func notPassedOn(how, setting string) string {
	example := setting
	if setting == "options" { // it only carries other settings
		example = "search_path"
	}
	return fmt.Sprintf(isNotPassedOn, how, setting, example)
}

func isDisconnection(err error) bool {
	_, network := errors.AsType[*net.OpError](err)
	return network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
