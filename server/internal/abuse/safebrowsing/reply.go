package safebrowsing

import (
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
)

// Field numbers in google/security/safebrowsing/v5/safebrowsing.proto.
const (
	replyFullHashes    = 1
	replyCacheDuration = 2
	fullHashBytes      = 1
	fullHashDetails    = 2
	detailThreatType   = 1
	detailAttributes   = 2
)

// threatNames are by ThreatType number.
var threatNames = map[uint64]string{
	1: "malware",
	2: "social engineering",
	3: "unwanted software",
	4: "potentially harmful application",
}

// reply is a SearchHashesResponse, without what must not be enforced.
type reply struct {
	listings      []listing
	cacheDuration time.Duration
}

type listing struct {
	hash   fullHash
	threat string
}

func decodeReply(message []byte) (reply, error) {
	var r reply
	var duration durationpb.Duration
	if len(message) == 0 {
		return reply{cacheDuration: emptyReplyLifetime}, nil
	}
	err := eachField(message, func(number protowire.Number, value []byte) error {
		switch number {
		case replyFullHashes:
			l, err := decodeListing(value)
			if l.threat != "" {
				r.listings = append(r.listings, l)
			}
			return err
		case replyCacheDuration:
			return proto.Unmarshal(value, &duration)
		}
		return nil
	})
	r.cacheDuration = duration.AsDuration()
	return r, err
}

func decodeListing(message []byte) (listing, error) {
	var l listing
	err := eachField(message, func(number protowire.Number, value []byte) (err error) {
		switch {
		case number == fullHashBytes && len(value) != len(l.hash):
			err = fmt.Errorf("a full hash has %d bytes", len(value))
		case number == fullHashBytes:
			l.hash = fullHash(value)
		case number == fullHashDetails && l.threat == "":
			l.threat, err = decodeThreat(value)
		}
		return err
	})
	return l, err
}

// decodeThreat returns "" for a detail that must not be enforced: one of an unknown type, or with any
// attribute. CANARY is never enforced, FRAME_ONLY not on a redirect, and an unknown one voids its detail.
func decodeThreat(message []byte) (string, error) {
	threat, hasAttribute := "", false
	err := eachField(message, func(number protowire.Number, value []byte) error {
		switch number {
		case detailThreatType:
			threatType, _ := protowire.ConsumeVarint(value)
			threat = threatNames[threatType]
		case detailAttributes:
			hasAttribute = hasAttribute || len(value) > 0
		}
		return nil
	})
	if hasAttribute {
		return "", err
	}
	return threat, err
}

// eachField visits a message's fields. A value is as on the wire, without its length.
func eachField(message []byte, visit func(protowire.Number, []byte) error) error {
	for len(message) > 0 {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return errors.New("not a protobuf message")
		}
		_, _, tagSize := protowire.ConsumeTag(message)
		value := message[tagSize:size]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		if err := visit(number, value); err != nil {
			return err
		}
		message = message[size:]
	}
	return nil
}
