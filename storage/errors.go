package storage

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/rulesd/rulesd/base/fault"
)

// What callers are told. None holds a path, a host or a driver's text: those are in the Cause.
const (
	isAway     = "the database cannot be reached: check that it is running and that its address is right, then try again"
	isLocked   = "the database is locked by another program: try again, and end that program's transaction if it lasts"
	isSlow     = "the database did not answer in time: try again, and check its load and its locks if it lasts"
	isFull     = "the database's disk is full: free some space, as by erasing or pruning records, then try again"
	isReadOnly = "the database is read-only: let rulesd write to its file, its folder and its -wal and -shm files, then restart rulesd"
	isGone     = "the database's file was deleted, moved or replaced while in use: put it back, or stop rulesd and restore a backup"
	isDamaged  = "the database is damaged: restore it from a backup"
	isBarred   = "the database's file cannot be opened: check that rulesd may read and write it and its folder, and is not at its limit of open files"
	isFailing  = "the database's disk failed to read or write: check its free space and its health"
	isForeign  = "the database is not rulesd's, or its header is damaged: name a new file or an empty PostgreSQL schema, or restore a backup"
	isDenied   = "the database refused rulesd's login or rights: check the user, the password and the grants"
	isMissing  = "the PostgreSQL database or schema does not exist: create it, or correct the URL"
	isCrowded  = "the database has no connection or memory to spare: try again, and raise its limits if it lasts"
	isBehind   = "too many writes are waiting for the database: try again"
	isClosed   = "the database is closed because rulesd is stopping: try again"
	isGivenUp  = "the call was cancelled before the database answered: try again"
	isUnknown  = "the database failed: try again, and see the server's log for the cause"

	isTooFullToMigrate = "the database is an earlier release's, and its disk is too full to migrate it, which even pruning needs: " +
		"free a quarter of its size, or move it and its -wal file to a larger disk"
)

// unavailable turns a driver's error into one that a caller may see. It keeps nil and faults as they are.
func unavailable(err error) error {
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	message := explain(err)
	if errors.Is(err, errUnconfirmed) {
		message += "; the write may have taken effect"
	}
	return refusalBecause(message, err)
}

func explain(err error) string {
	if message := explainSQLite(err); message != "" {
		return message
	}
	if message := explainPostgres(err); message != "" {
		return message
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return isSlow
	case errors.Is(err, context.Canceled):
		return isGivenUp
	case errors.Is(err, errBehind):
		return isBehind
	case errors.Is(err, errClosed):
		return isClosed
	case errors.Is(err, syscall.ENOSPC):
		return isFull
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return isBarred
	case isDisconnection(err):
		return isAway
	}
	return isUnknown
}

// refusal is for a database or file that rulesd will not use.
func refusal(format string, args ...any) error {
	return fault.New(fault.StorageUnavailable, format, args...)
}

// refusalBecause is a refusal that keeps its cause for the operator's log.
func refusalBecause(message string, cause error) error {
	return &fault.Error{Code: fault.StorageUnavailable, Message: message, Cause: cause}
}
