package db

import "slices"

// Status is where a task stands.
type Status string

// The statuses, in the order in which work passes through them.
const (
	StatusDraft     Status = "draft"
	StatusApproval  Status = "approval"
	StatusInbox     Status = "inbox"
	StatusTodo      Status = "todo"
	StatusDoing     Status = "doing"
	StatusWaiting   Status = "waiting"
	StatusReturned  Status = "returned"
	StatusDone      Status = "done"
	StatusDeclined  Status = "declined"
	StatusWithdrawn Status = "withdrawn"
)

// A trait is something that a status says about a task.
type trait uint8

const (
	unsent   trait = 1 << iota // the receiver does not have it yet
	open                       // it has been asked for, has not ended, and has a place in a column
	closed                     // it has ended
	inHand                     // the receiver holds it
	accepted                   // the receiver has taken it on, so it can be dragged and can have subtasks
)

// statusTable is what each status means. Every set of statuses, in Go and in SQL, is made from it.
var statusTable = []struct {
	status Status
	traits trait
}{
	{StatusDraft, unsent},
	{StatusApproval, unsent},
	{StatusInbox, open | inHand},
	{StatusTodo, open | inHand | accepted},
	{StatusDoing, open | inHand | accepted},
	{StatusWaiting, open | inHand | accepted},
	{StatusReturned, open},
	{StatusDone, closed | accepted},
	{StatusDeclined, closed},
	{StatusWithdrawn, closed},
}

// The sets of statuses.
var (
	Statuses         = statusesWith(unsent | open | closed)
	UnsentStatuses   = statusesWith(unsent)
	SentStatuses     = statusesWith(open | closed)
	OpenStatuses     = statusesWith(open)
	ClosedStatuses   = statusesWith(closed)
	InHandStatuses   = statusesWith(inHand)
	AcceptedStatuses = statusesWith(accepted)
	// OpenColumns are the board's columns whose order people choose.
	OpenColumns = InHandStatuses
)

func statusesWith(anyOf trait) (statuses []Status) {
	for _, row := range statusTable {
		if row.traits&anyOf != 0 {
			statuses = append(statuses, row.status)
		}
	}
	return slices.Clip(statuses)
}

// Open reports whether work on the task has been asked for and has not ended.
func (s Status) Open() bool { return slices.Contains(OpenStatuses, s) }

// Closed reports whether the task has ended.
func (s Status) Closed() bool { return slices.Contains(ClosedStatuses, s) }

// Accepted reports whether the receiver has taken the task on.
func (s Status) Accepted() bool { return slices.Contains(AcceptedStatuses, s) }

// Column is the board column that shows the status.
func (s Status) Column() Status {
	switch s {
	case StatusReturned:
		return StatusWaiting
	case StatusApproval:
		return StatusDraft
	default:
		return s
	}
}

// StatusesIn lists the statuses that a board's column shows.
func StatusesIn(column Status) []Status {
	return slices.DeleteFunc(slices.Clone(Statuses), func(s Status) bool { return s.Column() != column })
}

// Priority is how urgent a task is.
type Priority string

// The priorities.
const (
	PriorityUrgent Priority = "urgent"
	PriorityHigh   Priority = "high"
	PriorityNormal Priority = "normal"
	PriorityLow    Priority = "low"
)

// Priorities lists every priority, the most urgent first.
var Priorities = []Priority{PriorityUrgent, PriorityHigh, PriorityNormal, PriorityLow}

// EventKind says what a line of history records.
type EventKind string

// The kinds of event.
const (
	EventCreated     EventKind = "created"
	EventImported    EventKind = "imported"
	EventSubmitted   EventKind = "submitted"
	EventAccepted    EventKind = "accepted"
	EventMoved       EventKind = "moved"
	EventFinished    EventKind = "finished"
	EventSentBack    EventKind = "sent_back"
	EventResubmitted EventKind = "resubmitted"
	EventDeclined    EventKind = "declined"
	EventWithdrawn   EventKind = "withdrawn"
	EventForwarded   EventKind = "forwarded"
	EventReopened    EventKind = "reopened"
	EventNudged      EventKind = "nudged"
	EventEdited      EventKind = "edited"
	EventDerived     EventKind = "derived"
	EventCommented   EventKind = "commented"
	EventAttached    EventKind = "attached"
	EventDetached    EventKind = "detached"
	EventHandedOver  EventKind = "handed_over"
	EventDeleted     EventKind = "deleted"
	EventRestored    EventKind = "restored"
	EventRevived     EventKind = "revived"
	EventReferred    EventKind = "referred" // to an approver
	EventApproved    EventKind = "approved"
	EventLapsed      EventKind = "lapsed"   // its approver or its author has gone
	EventFiled       EventKind = "filed"    // for somebody else
	EventStalled     EventKind = "stalled"  // its approver is away
	EventResumed     EventKind = "resumed"  // a hold until a date has ended
	EventAnswered    EventKind = "answered" // the first answer of a day has come to a collection
	EventClosed      EventKind = "closed"   // a collection takes no more answers
)

// EventKinds lists every kind of event.
var EventKinds = []EventKind{
	EventCreated, EventImported, EventSubmitted, EventAccepted, EventMoved, EventFinished, EventSentBack,
	EventResubmitted, EventDeclined, EventWithdrawn, EventForwarded, EventReopened, EventNudged, EventEdited,
	EventDerived, EventCommented, EventAttached, EventDetached, EventHandedOver, EventDeleted, EventRestored,
	EventRevived, EventReferred, EventApproved, EventLapsed, EventFiled, EventStalled, EventResumed,
	EventAnswered, EventClosed,
}

// NoticeKind says what a notice tells of.
type NoticeKind string

// The kinds of notice.
const (
	NoticeEvent  NoticeKind = "event"
	NoticeBundle NoticeKind = "bundle" // many tasks that one action changed
	NoticeDigest NoticeKind = "digest"
)

// NoticeKinds lists every kind of notice.
var NoticeKinds = []NoticeKind{NoticeEvent, NoticeBundle, NoticeDigest}

// Field names a part of a task in forms and in its history.
type Field string

// The fields that code refers to by name. db/tasks has the table of them all.
const (
	FieldTitle        Field = "title"
	FieldBody         Field = "body"
	FieldAssignee     Field = "assignee"
	FieldPriority     Field = "priority"
	FieldLabels       Field = "labels"
	FieldWantedBy     Field = "wanted_by"
	FieldDue          Field = "due"
	FieldHeldUntil    Field = "held_until"
	FieldConfidential Field = "confidential"
	FieldParent       Field = "parent"
	FieldApprover     Field = "approver"
	FieldStatus       Field = "status"
	FieldDepartment   Field = "department"
)

// Kind is the sort of value that a field holds. It decides how the field is read and shown.
type Kind string

// The kinds of field.
const (
	KindLine       Kind = "line"
	KindText       Kind = "text"
	KindNumber     Kind = "number"
	KindDate       Kind = "date"
	KindChoice     Kind = "choice"
	KindChoices    Kind = "choices"
	KindPerson     Kind = "person"
	KindFile       Kind = "file"
	KindLabels     Kind = "labels"
	KindSwitch     Kind = "switch"
	KindTask       Kind = "task"
	KindDepartment Kind = "department"
)

// QuestionKinds lists the kinds that a form can ask for.
var QuestionKinds = []Kind{KindLine, KindText, KindNumber, KindDate, KindChoice, KindChoices, KindPerson, KindFile}

// Rating is a reader's opinion of a story.
type Rating string

// The ratings. RatingNone is never stored.
const (
	RatingLike    Rating = "like"
	RatingDismiss Rating = "dismiss"
	RatingNone    Rating = "none"
)

// Ratings lists every rating.
var Ratings = []Rating{RatingLike, RatingDismiss, RatingNone}

// Cadence is how often a recurring task comes round.
type Cadence string

// The cadences.
const (
	CadenceWeekly           Cadence = "weekly"
	CadenceMonthly          Cadence = "monthly"
	CadenceFirstBusinessDay Cadence = "first_business_day"
	CadenceLastBusinessDay  Cadence = "last_business_day"
)

// Cadences lists every cadence.
var Cadences = []Cadence{CadenceWeekly, CadenceMonthly, CadenceFirstBusinessDay, CadenceLastBusinessDay}

// SampleRole is a part in which a visitor can try the sample office.
type SampleRole string

// SampleRoles lists them in the order in which they are offered.
var SampleRoles = []SampleRole{"affairs", "sales", "approver", "accounts", "systems", "admin"}

// ChatService is the service behind a department's webhook.
type ChatService string

// The chat services.
const (
	ChatSlack      ChatService = "slack"
	ChatGoogleChat ChatService = "google_chat"
	ChatTeams      ChatService = "teams"
	ChatChatwork   ChatService = "chatwork"
)

// ChatServices lists every chat service.
var ChatServices = []ChatService{ChatSlack, ChatGoogleChat, ChatTeams, ChatChatwork}

// MailSecurity is how the connection to the mail server is protected.
type MailSecurity string

// The kinds of protection.
const (
	MailStartTLS MailSecurity = "starttls"
	MailTLS      MailSecurity = "tls"
	MailPlain    MailSecurity = "plain"
)

// MailSecurities lists every kind of protection, the default first.
var MailSecurities = []MailSecurity{MailStartTLS, MailTLS, MailPlain}

// Channel is the way by which a message leaves the outbox.
type Channel string

// The channels.
const (
	ChannelMail   Channel = "mail"
	ChannelDigest Channel = "digest"
	ChannelChat   Channel = "chat"
)

// Channels lists every channel.
var Channels = []Channel{ChannelMail, ChannelDigest, ChannelChat}

// Language is a language of the pages. The empty one follows the browser.
type Language string

// The languages.
const (
	Japanese Language = "ja"
	English  Language = "en"
)

// Languages lists every language, the default first.
var Languages = []Language{Japanese, English}

// Theme is a person's choice of colours.
type Theme string

// The themes.
const (
	ThemeSystem Theme = "system"
	ThemeLight  Theme = "light"
	ThemeDark   Theme = "dark"
)

// Themes lists every theme.
var Themes = []Theme{ThemeSystem, ThemeLight, ThemeDark}

// StartPage is where a person lands after signing in.
type StartPage string

// The start pages.
const (
	StartHome  StartPage = "home"
	StartBoard StartPage = "board"
	StartFeed  StartPage = "feed"
)

// StartPages lists every start page.
var StartPages = []StartPage{StartHome, StartBoard, StartFeed}

// TokenKind says what a secret token is good for.
type TokenKind string

// The kinds of token.
const (
	TokenSession TokenKind = "session"
	TokenShared  TokenKind = "shared"
	TokenAPI     TokenKind = "api"
	TokenLink    TokenKind = "link"
)

// TokenKinds lists every kind of token.
var TokenKinds = []TokenKind{TokenSession, TokenShared, TokenAPI, TokenLink}

// AuditAction says what a line of the audit log records.
type AuditAction string

// The audited actions.
const (
	AuditSignedIn          AuditAction = "signed_in"
	AuditSignInFailed      AuditAction = "sign_in_failed"
	AuditPasswordSet       AuditAction = "password_set"
	AuditLinkIssued        AuditAction = "link_issued"
	AuditTokenIssued       AuditAction = "token_issued"
	AuditTokenRevoked      AuditAction = "token_revoked"
	AuditPersonSaved       AuditAction = "person_saved"
	AuditPersonDeactivated AuditAction = "person_deactivated"
	AuditPersonReactivated AuditAction = "person_reactivated"
	AuditDepartmentSaved   AuditAction = "department_saved"
	AuditDepartmentClosed  AuditAction = "department_closed"
	AuditSettingsSaved     AuditAction = "settings_saved"
	AuditHolidaysChanged   AuditAction = "holidays_changed"
	AuditSourceSaved       AuditAction = "source_saved"
	AuditSourceRemoved     AuditAction = "source_removed"
)

// AuditActions lists every audited action.
var AuditActions = []AuditAction{
	AuditSignedIn, AuditSignInFailed, AuditPasswordSet, AuditLinkIssued, AuditTokenIssued, AuditTokenRevoked,
	AuditPersonSaved, AuditPersonDeactivated, AuditPersonReactivated, AuditDepartmentSaved, AuditDepartmentClosed,
	AuditSettingsSaved, AuditHolidaysChanged, AuditSourceSaved, AuditSourceRemoved,
}

// OneOf reads text as a member of an enumeration. It returns an invalid-input error for anything else.
func OneOf[T ~string](all []T, text string) (T, error) {
	if !slices.Contains(all, T(text)) {
		return "", Invalid("error.unknown_choice", text)
	}
	return T(text), nil
}
