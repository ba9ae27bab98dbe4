CREATE VIEW rich AS SELECT login FROM accounts WHERE gold > 1000;
DELIMITER //
CREATE TRIGGER greet AFTER INSERT ON accounts FOR EACH ROW BEGIN /* it's new; */ INSERT INTO accounts_output VALUES (NEW.acctid, '*/ ;'); END//
CREATE PROCEDURE add_guest() BEGIN SET @n = 1; INSERT INTO accounts (name, login, password) VALUES ('Gast', 'Gast', ''); END//
DELIMITER ;
