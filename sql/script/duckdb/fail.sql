SET VARIABLE _armine_check = (
SELECT error({{ why }})
WHERE {{ condition }}
);
