package ui

import "github.com/a-h/templ"

func icon(path string) templ.Component {
	return templ.Raw(`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="` + path + `"/></svg>`)
}

// The icons, drawn as strokes on a grid of 16.
var (
	IconHome     = icon("M2.5 7.2 8 2.5l5.5 4.7v6.3h-3.8v-4h-3.4v4h-3.8z")
	IconProblem  = icon("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 5v3.5M8 10.8v.2")
	IconBoard    = icon("M2.5 2.5h11v11h-11zM6.2 2.5v11M9.8 2.5v11")
	IconSend     = icon("M14 2 9.8 14 7.3 8.7 2 6.2zM14 2 7.3 8.7")
	IconNews     = icon("M2.5 3h11v10h-11zM5 6h6M5 8.3h6M5 10.6h3.5")
	IconBell     = icon("M4 11V7a4 4 0 0 1 8 0v4l1 1H3zM6.8 14h2.4")
	IconSearch   = icon("M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.3 10.3 13.5 13.5")
	IconPerson   = icon("M8 2.5a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2zM3 13.5c.5-2.4 2.4-3.6 5-3.6s4.5 1.2 5 3.6")
	IconSliders  = icon("M2.5 5h6M11.5 5h2M2.5 11h2M7.5 11h6M10 3.5v3M6 9.5v3")
	IconPlus     = icon("M8 3v10M3 8h10")
	IconClose    = icon("m4 4 8 8M12 4l-8 8")
	IconCheck    = icon("m3 8.5 3.3 3.3L13 4.5")
	IconClip     = icon("M12.5 7.5 8 12a3 3 0 0 1-4.2-4.2l4.7-4.7a2 2 0 0 1 2.8 2.8L6.7 10.5a.9.9 0 0 1-1.3-1.3L9.5 5")
	IconCalendar = icon("M2.5 3.5h11v10h-11zM2.5 6.5h11M5.5 2v3M10.5 2v3")
	IconList     = icon("M2.5 4h11M2.5 8h11M2.5 12h7")
	IconChart    = icon("M2.5 13.5h11M4.5 11V8M8 11V3M11.5 11V6")
	IconFilter   = icon("M2.5 4h11M4.5 8h7M6.5 12h3")
	IconMore     = icon("M3 8h.5M7.75 8h.5M12.5 8h.5")
	IconLock     = icon("M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2")
	IconBack     = icon("M10 3 5 8l5 5")
	IconUp       = icon("M8 13V3M4 7l4-4 4 4")
	IconDown     = icon("M8 3v10M4 9l4 4 4-4")
	IconNext     = icon("m6 3 5 5-5 5")
)

// Logo is a sash across a tile.
var Logo = templ.Raw(`<svg class="logo" viewBox="0 0 24 24" aria-hidden="true">` +
	`<rect width="24" height="24" rx="6"/><path d="M15 0h3l3.5 1.1L7 24H6l-4.3-1.8z"/></svg>`)
