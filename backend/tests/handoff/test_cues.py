import pytest

from deskhand.handoff.cues import is_angry


@pytest.mark.parametrize(
    "message",
    [
        "This is beyond a joke now",
        "You stole my money",
        "WHERE IS MY MONEY",
        "Give me my damn refund, it's a scam",
        "Vocês são uma vergonha",
        "To de saco cheio dessa enrolacao",
    ],
)
def test_rage(message):
    assert is_angry(message)


@pytest.mark.parametrize(
    "message",
    [
        "The zip is terrible, can I return it?",
        "Damn, I ordered the wrong size",
        "These boots are damn good!!",
        "URGENT PLEASE CHANGE MY ADDRESS",
        "Is this email a scam?",
        "Do you sell the Angry Birds lunch box?",
        "O zíper é péssimo, posso trocar?",
        "Vocês vendem saco de lixo?",
    ],
)
def test_a_complaint_or_a_strong_word_is_not_rage(message):
    assert not is_angry(message)
