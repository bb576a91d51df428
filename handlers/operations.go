package handlers

import (
	"bytes"
	"context"
	"net/http"

	"github.com/rulesd/rulesd/internal/operations"
)

// serve is the handler of every route under /v1.
func (s *server) serve(op operations.Any) http.HandlerFunc {
	run := op.Run
	if op.Info().LongRunning {
		run = s.lab.queued(run)
	}
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		who, err := s.access.check(w, r, op.Info().Role)
		if err != nil {
			return err
		}
		services, turn := s.services, &turn{admission: s.admission}
		if who.player != nil {
			services, turn.party = s.playersServices, who.player.Name
		} else if op.Info().Method == http.MethodGet {
			turn.party = r.URL.Path
		}
		defer turn.end()
		request, err := s.admit(w, r, op, who, turn)
		if err != nil {
			return err
		}
		if streamer := streamerOf(services, op, request, who); streamer != nil {
			return turn.run(r.Context(), op, func(ctx context.Context) error { return streamer(ctx, &stream{w: w, turn: turn}) })
		}
		var reply any
		err = turn.run(r.Context(), op, func(ctx context.Context) (err error) {
			reply, err = run(ctx, services, request)
			return err
		})
		if err == nil && who.player != nil {
			err = checkRecord(who.player, reply)
		}
		if err != nil {
			return err
		}
		who.hideOwners(reply)
		s.metrics.countPlay(request, reply)
		return sendReply(w, r, reply, turn)
	})
}

// admit reads a request, and returns when it may be worked on.
func (s *server) admit(w http.ResponseWriter, r *http.Request, op operations.Any, who caller, turn *turn) (any, error) {
	body := bodies.Get().(*bytes.Buffer)
	defer recycle(body)
	request, err := readURL(r, op)
	if err == nil && op.Info().Method != http.MethodGet {
		if err = s.receive(w, r, body); err == nil {
			err = expand(r, body, turn)
		}
	}
	if err != nil {
		return nil, err
	}
	turn.bodyBytes = weigh(body.Bytes())
	if err := turn.queue(r.Context(), turn.laneOfBody(turn.bodyBytes)); err != nil {
		return nil, err
	}
	if err := readBody(r, op, body.Bytes(), request); err != nil {
		return nil, err
	}
	if who.player != nil {
		if err := confine(who.player, op, request); err != nil {
			return nil, err
		}
	}
	if op.Info().LongRunning {
		turn.end() // the lab has a queue of its own, and must not keep a lane for all that time
	}
	if err := turn.queue(r.Context(), turn.laneOfRequest(op, request)); err != nil {
		return nil, err
	}
	return request, turn.start()
}
