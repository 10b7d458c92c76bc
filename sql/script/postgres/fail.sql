IF {{ condition }} THEN
    RAISE EXCEPTION '%', {{ why }};
END IF;
