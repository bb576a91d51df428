package pacifist_test

import "testing"

// offered opens plain's offer to three players.
const offered = "start players=ada,bo,cy; now 10 |"

func by(agreement string) string { return "plain choice: {agreement: " + agreement + "}" }

func TestAgreement(t *testing.T) {
	tell(t, []example{
		{"first: one spare", by("first"), offered + "spare cy", "result=spared claimant=cy"},
		{"first: one refusal", by("first"), offered + "fight bo; spare ada", "status=failed disqualifier=refused disqualified_by=bo result= rejected=1:not_offered"},
		{"host: nobody else", by("host"), offered + "spare bo; fight cy", "eligible=ada rejected=0:not_eligible,1:not_eligible"},
		{"host: passes down the roster", by("host"), offered + "down ada; spare bo", "claimant=bo"},
		{"host: passes back", by("host"), offered + "leave ada; join ada", "eligible=ada"},
		{"unanimous: waits for the last", by("unanimous"), offered + "spare cy; spare ada", "eligible=bo votes=ada:spare,cy:spare result="},
		{"unanimous: the last vote claims it", by("unanimous"), offered + "spare cy; spare ada | spare bo", "claimant=bo"},
		{"unanimous: one refusal", by("unanimous"), offered + "spare cy; fight ada", "disqualifier=refused"},
		{"unanimous: a newcomer has a say", by("unanimous"), offered + "spare ada; spare bo; join di; spare cy", "eligible=di"},
		{"majority: two of three", by("majority"), offered + "fight ada; spare cy; spare bo", "claimant=bo"},
		{"majority: half is too few", by("majority"), offered + "join di; spare ada; spare bo", "status=choice-offered"},
		{"majority: refused once it is out of reach", by("majority"), offered + "join di; fight ada; fight bo", "disqualifier=refused"},
		{"leaving recounts", by("unanimous"), offered + "spare bo; spare ada | leave cy", "claimant=ada"},
		{"withdrawn votes do not hide the last one", by("unanimous"),
			offered + "join di; join eve; spare ada; spare bo; spare cy; leave ada; leave bo; spare di; leave eve", "claimant=di"},
		{"falling recounts", by("majority"), offered + "fight bo; down cy", "disqualifier=refused"},
		{"leaving withdraws a vote", by("unanimous"), offered + "spare bo; leave bo; join bo", "eligible=ada,bo,cy votes="},
		{"a reset clears the votes", by("unanimous"), offered + "spare bo; damage 1; now 20", "eligible=ada,bo,cy"},
		{"a second vote", by("unanimous"), offered + "spare bo; spare bo; fight bo", "votes=bo:spare rejected=1:repeated,2:repeated"},
		{"votes before the offer", "plain", "spare; fight", "rejected=0:not_offered,1:not_offered"},
		{"not_eligible comes before not_offered", by("host"), "start players=ada,bo; spare bo", "rejected=0:not_eligible"},
	})
}

func TestRoster(t *testing.T) {
	tell(t, []example{
		{"among several, a vote needs an actor", "plain", offered + "spare", "rejected=0:not_eligible"},
		{"other events are the host's", "plain restart_after: 1", offered + "damage 1", "disqualified_by=ada"},
		{"names are exact", "plain", offered + "spare Ada", "rejected=0:not_eligible"},
		{"the absent and the fallen", "plain", offered + "leave ada; down bo | spare ada; spare bo", "eligible=cy rejected=0:not_eligible,1:not_eligible"},
		{"a stranger", "kern", "action sheathe actor=zed; leave zed; down zed", "rejected=0:not_eligible,1:not_eligible,2:not_eligible"},
		{"joining gets a player up", "plain", offered + "down bo; join bo; spare bo", "claimant=bo"},
		{"the party falls", "plain", offered + "leave ada; down bo; down cy", "status=failed disqualifier=party_down result="},
		{"the last one standing leaves", "plain", offered + "down ada; down bo; leave cy", "disqualifier=party_down"},
		{"with nobody connected, the route waits", "kern", sheathed + "3 leave; now 50", "status=choice-offered eligible= next_at=-1"},
		{"and goes on when they return", "kern", sheathed + "3 leave; 50 join", "deadline=50.88 eligible=player"},
	})
}

func TestBuffer(t *testing.T) {
	const buffered = "kern choice: {buffer: 0.2}"
	tell(t, []example{
		{"as old as the buffer", buffered, sheathed + "2.62 spare | now 2.82", "path=choice-offered@2.82,choice-committed@2.82"},
		{"1 ms older", buffered, sheathed + "2.619 spare; now 2.82", "status=choice-offered"},
		{"the latest press counts", buffered, sheathed + "1 spare; 2.7 spare; now 2.82", "result=spared"},
		{"does not age in an interruption", buffered, sheathed + "2.7 spare; 2.75 interrupt; 12.75 resume; now 12.82", "result=spared"},
		{"is withdrawn by leaving", buffered, sheathed + "2.7 spare; leave; join; now 2.82", "status=choice-offered"},
		{"the earlier press claims it", buffered, "start players=ada,bo;" + sheathed + "2.7 spare bo; 2.8 spare ada; now 2.82", "claimant=bo"},
		{"the roster breaks a tie", buffered, "start players=ada,bo;" + sheathed + "2.7 spare bo; 2.7 spare ada; now 2.82", "claimant=ada"},
		{"keeps no refusal", buffered, sheathed + "2.7 fight", "rejected=1:not_offered"},
		{"keeps nothing on a shut route", buffered, sheathed + "4 spare", "rejected=1:not_offered"},
	})
}

func TestOrder(t *testing.T) {
	const lethal = "plain choice: {tie: lethal}"
	tell(t, []example{
		{"by time, with rejections by their place in the list", "plain", "12 finish; 11 spare; 1 fight", "result=spared rejected=0:already_resolved,2:not_offered"},
		{"then as listed", "plain", "1 heal 5; 1 damage 5", "boss_health=95"},
		{"an event without a time follows the one before it", "plain", "7 flag a; damage 1; 3 flag b", "started_at=7 now=7"},
		{"a late event is taken now", "plain", "now 5 | 2 damage 1", "started_at=5 now=5"},
		{"a timer fires before the events of its instant", "kern", sheathed + "2.82 spare", "result=spared"},
		{"timers fire between the events of an instant", "capture", "1 action subdued; 1 spare", "status=spared"},
		{"tie: spare", "plain", "11 finish; 11 spare", "result=spared rejected=0:already_resolved"},
		{"tie: lethal", lethal, "11 spare; 11 finish", "result=defeated rejected=0:already_resolved"},
		{"spares go in roster order", "plain", offered + "11 spare cy; 11 spare bo", "claimant=bo rejected=0:already_resolved"},
		{"and before a refusal", "plain", offered + "11 fight ada; 11 spare bo", "claimant=bo rejected=0:already_resolved"},
		{"newcomers take their place in the roster", lethal, offered + "11 spare eve; 11 spare di; 11 join di; 11 join eve", "claimant=di rejected=0:already_resolved"},
		{"no race without every time", "plain", "11 finish; spare", "result=defeated rejected=1:already_resolved"},
		{"no race before the offer", "capture", "1 spare; 1 action subdued", "status=choice-offered rejected=0:not_offered"},
	})
}
