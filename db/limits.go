package db

// The limits on what people type, in characters unless the name says otherwise.
const (
	MaxTitle         = 200
	MaxHeadline      = 500
	MaxBody          = 30_000
	MaxComment       = 10_000
	MaxLabel         = 30
	MaxLabels        = 10
	MaxName          = 60
	MaxLogin         = 64
	MaxCode          = 8
	MaxAddress       = 2_000
	MaxFileName      = 255
	MinPassword      = 8
	MaxPasswordBytes = 72
	MaxDepth         = 10
	MaxQuery         = 200
	MaxInterests     = 100
	MaxWatchWords    = 100
	MaxAbsences      = 50
	MaxAttachments   = 100
	MaxQuestions     = 50
	MaxChoices       = 200
	MaxChoice        = 100
	MaxUnit          = 12
	MaxHint          = 300
	MaxLineAnswer    = 500
	MaxTextAnswer    = 10_000
	MaxRecipients    = 2_000
	MaxSteps         = 30
	// MaxCopiedText is for the details of all a collection's copies together, which one transaction writes.
	MaxCopiedText = 4_000_000
)
