-- Patroni runs this once, on the first primary.
CREATE ROLE kosynka LOGIN PASSWORD '@DATABASE_PASSWORD@';
CREATE DATABASE kosynka OWNER kosynka;
