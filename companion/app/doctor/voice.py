"""Whether the companion can speak. It says a sentence, so that the owner hears the answer too."""

from companion.app.doctor.finding import Finding
from companion.app.doctor.machine import Machine
from companion.app.settings import Settings
from companion.text import Words
from hardware.speech import NO_SOUND_CARD, Speech, SpeechFailed


def check_voice(settings: Settings, machine: Machine, words: Words) -> Finding:
    subject, speech = words.say("Voice"), Speech(settings.speech, machine.root)
    if why := speech.why_mute():
        advice = words.say("espeak-ng is missing. Install it with: sudo apt install espeak-ng")
        if why is NO_SOUND_CARD:
            advice = words.say("There is no sound card. A phone can speak instead.")
        return Finding("note", subject, advice)
    try:
        speech.say(words.say("The companion can speak."), words.language)
    except SpeechFailed as failure:
        return Finding("fault", subject, words.explain(failure))
    return Finding("ok", subject, words.say("{name} said a sentence.", name=speech.name))
