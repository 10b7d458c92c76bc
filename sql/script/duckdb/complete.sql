-- Some errors leave a transaction open. If the client went on after one, something is missing now.
SET VARIABLE _armine_check = (
SELECT error('An earlier statement failed, so nothing is published. See the first error.')
FROM {{ present }} AS present (name, kind)
WHERE name IN ({{ names }})
HAVING count(*) < {{ expected }}
);
