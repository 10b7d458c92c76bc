nfc_normalize(trim(CASE WHEN contains({text}, chr(9)) THEN trim({text}, chr(9) || ' ') ELSE {text} END))
