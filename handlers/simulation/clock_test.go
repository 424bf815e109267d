package simulation_test

// These actions are the clock's.

import (
	"fmt"
	"slices"

	. "tasuki/db/dbtest"
	"tasuki/handlers/jobs"
)

// dailyJobs leaves mail and chat in the outbox. A job that runs twice stands for a restart.
var dailyJobs = []string{
	"midnight", "absences", "recur", "recur", "resume", "resume", "digest", "digest", "sweep notices",
}

func letTimePass(s *simulation) *step {
	days := s.between(1, 4)
	if s.chance(30) {
		days = s.between(20, 150)
	}
	return &step{says: fmt.Sprint("lets ", days, " days pass"), do: func(bool) error {
		s.SetTime(s.Now().In(Tokyo).AddDate(0, 0, days))
		for _, job := range dailyJobs {
			s.RunJob(s.t, job)
		}
		return nil
	}}
}

// confirmLeap has the jobs wait for the admin, and then catch up as if the days had passed.
func confirmLeap(s *simulation) *step {
	days := s.between(22, 150)
	return &step{says: fmt.Sprint("leaps ", days, " days, which the admin confirms"), do: func(bool) error {
		OK(s.t, s.ConfirmDate(s.Ctx, s.As(Admin))) // the days that have passed so far were real
		s.SetTime(s.Now().In(Tokyo).AddDate(0, 0, days))
		s.RunJob(s.t, "clock")
		s.scheduleDailyJobs()
		inDoubt := s.observe()
		inDoubt.today = s.now.today
		s.require(inDoubt.equals(s.now), "a job has gone by a date that is in doubt")
		OK(s.t, s.ConfirmDate(s.Ctx, s.As(Admin)))
		s.scheduleDailyJobs()
		return nil
	}}
}

// scheduleDailyJobs runs those that the scheduler lets run.
func (s *simulation) scheduleDailyJobs() {
	all := s.App.Jobs()
	for _, name := range dailyJobs {
		i := slices.IndexFunc(all, func(job jobs.Job) bool { return job.Name == name })
		s.App.Scheduler.Attempt(s.Ctx, all[i], s.Now())
	}
	s.require(len(s.App.Scheduler.Troubles()) == 0, "jobs have failed: %v", s.App.Scheduler.Troubles())
}
