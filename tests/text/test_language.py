"""The sentences here are made up."""

import pytest

from lexreader.text.language import detect_language

SAMPLES = {
    "en": "The appeal is dismissed because the notice was not served on the tenant.",
    "de": "Die Revision wird verworfen, weil sie nicht in der gesetzlichen Frist begründet wurde.",
    "fr": "Le pourvoi est rejeté, dès lors que la cour n'a pas dénaturé les termes du bail.",
    "it": "Il ricorso è respinto perché la notifica non è stata eseguita nel termine della legge.",
    "es": "El recurso se desestima porque la demanda no fue presentada en el plazo y sin las copias.",
    "pt": "O recurso não é conhecido porque foi interposto pelo autor fora do prazo da lei.",
    "nl": "Het beroep is ongegrond, omdat de huurder niet op tijd heeft betaald.",
    "cs": "Stížnost se zamítá, protože nebyla podle zákona podána ve lhůtě, která již uplynula.",
    "sk": "Sťažnosť sa zamieta, pretože nebola podľa zákona podaná v lehote, ktorá už uplynula.",
    "pl": "Skargę oddala się, ponieważ nie została wniesiona przez stronę w terminie.",
    "ru": "Жалоба отклоняется, так как она была подана с опозданием и это не оспаривается.",
    "uk": "Скаргу відхилено, тому що її подано після строку та без доказів щодо сплати.",
    "el": "Η αίτηση απορρίπτεται.",
    "ar": "حكمت المحكمة في الطعن على أن يرفض.",
    "fa": "دادگاه این درخواست را به دلیل تاخیر رد کرده است.",
    "zh": "本院认为上诉理由不能成立。",
    "ja": "本件控訴を棄却する。",
    "ko": "상고를 기각한다.",
}


@pytest.mark.parametrize(("language", "text"), SAMPLES.items())
def test_languages(language, text):
    assert detect_language(text) == language
    assert detect_language(text.upper()) == language


@pytest.mark.parametrize("text", ["", " \n", "12 34 / 56", "xqzt vvrk plmm wrrt"])
def test_what_is_no_language_is_unknown(text):
    assert detect_language(text) == "und"


def test_a_cover_sheet_in_another_language_does_not_decide():
    assert detect_language((SAMPLES["en"] + " ") * 40 + (SAMPLES["fr"] + " ") * 400) == "fr"
