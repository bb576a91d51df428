package storage

import (
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/story"
	"github.com/rulesd/rulesd/ledger"
)

// recordRow is a record as it is written.
type recordRow struct {
	ledger.Record
	// request and reply are its bodies as they are stored.
	request, reply []byte
	// summary and gain are nil unless it is an encounter whose reply can be read.
	summary []byte
	gain    []story.Count
}

// summaryRow is a row of summaries, a table apart so that a story passes over no body.
type summaryRow struct {
	seq int64
	// summary is a [ledger.Summary] as JSON, so that type's tags are part of the stored format.
	summary []byte
}

func rowOf(r ledger.Record) recordRow {
	row := recordRow{Record: r, request: compress(r.Request), reply: compress(r.Reply)}
	row.summary, row.gain = summarize(r)
	return row
}

func summarize(r ledger.Record) (text []byte, gain []story.Count) {
	if r.Kind == ledger.KindEncounter {
		if summary, err := r.Summary(); err == nil {
			return encode.JSON(&summary), summary.Gain
		}
	}
	return nil, nil
}

func rowsOf(records []ledger.Record) []recordRow {
	rows := make([]recordRow, len(records))
	for i, r := range records {
		rows[i] = rowOf(r)
	}
	return rows
}
