-- phpMyAdmin SQL Dump
-- version 5.2.1deb1+deb12u1
-- https://www.phpmyadmin.net/
--
-- Host: localhost
-- Generation Time: Dec 25, 2026 at 03:14 AM
-- Server version: 10.11.19-MariaDB-0+deb12u1
-- PHP Version: 8.2.37

SET SQL_MODE = "NO_AUTO_VALUE_ON_ZERO";
START TRANSACTION;
SET time_zone = "+00:00";


/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!40101 SET NAMES utf8mb4 */;

--
-- Database: `logd`
--

DELIMITER $$
--
-- Procedures
--
CREATE DEFINER=`root`@`localhost` PROCEDURE `add_guest` ()   BEGIN SET @n = 1; INSERT INTO accounts (name, login, password) VALUES ('Gast', 'Gast', ''); END$$

DELIMITER ;

-- --------------------------------------------------------

--
-- Table structure for table `accounts`
--

CREATE TABLE `accounts` (
  `acctid` int(10) UNSIGNED NOT NULL,
  `name` varchar(100) NOT NULL COMMENT 'Titel, Farben (und Name)',
  `sex` tinyint(4) NOT NULL DEFAULT 0,
  `level` int(10) UNSIGNED NOT NULL DEFAULT 1,
  `gold` int(10) UNSIGNED NOT NULL DEFAULT 0,
  `goldinbank` int(11) NOT NULL DEFAULT 0,
  `charm` float UNSIGNED DEFAULT NULL,
  `rasse` enum('Mensch','Elf, hoch') DEFAULT 'Mensch',
  `output` mediumtext DEFAULT NULL,
  `login` varchar(50) NOT NULL,
  `password` varchar(255) NOT NULL,
  `superuser` int(10) UNSIGNED NOT NULL DEFAULT 0,
  `locked` tinyint(4) NOT NULL DEFAULT 0,
  `emailaddress` varchar(128) NOT NULL DEFAULT '',
  `emailvalidation` varchar(32) NOT NULL DEFAULT '',
  `laston` datetime NOT NULL DEFAULT '0000-00-00 00:00:00'
) ENGINE=MyISAM DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;

--
-- Dumping data for table `accounts`
--

INSERT INTO `accounts` (`acctid`, `name`, `sex`, `level`, `gold`, `goldinbank`, `charm`, `rasse`, `output`, `login`, `password`, `superuser`, `locked`, `emailaddress`, `emailvalidation`, `laston`) VALUES
(1, '`^Ritter `@Alrik`0', 0, 1, 1250, 300, NULL, 'Mensch', '<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"', 'Alrik', 'e8636ea013e682faf61f56ce1cb1ab5c', 0, 0, '', '', '0000-00-00 00:00:00'),
(2, '`$Bauernjunge `bJörg', 0, 1, 50, 0, NULL, 'Mensch', '<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"', 'Jörg', '5581a8a6c7a274b2a7a12d3ade6ce1ad', 0, 0, '', '', '0000-00-00 00:00:00'),
(3, 'Magd <Mira> & \'Nebel\'`', 0, 1, 0, -200, NULL, 'Mensch', '<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"', 'Mira Nebel', 'a1fb000745514d5030469e13367ade30', 0, 0, '', '', '0000-00-00 00:00:00'),
(4, '`QKönig Krösus', 0, 1, 4294967295, 0, NULL, 'Mensch', '<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"', 'Krösus', '1c2862b382b3f35b7bd55d98c0f9c172', 0, 0, '', '', '0000-00-00 00:00:00'),
(5, 'Knecht Gesperrt', 0, 1, 77, 0, NULL, 'Mensch', '<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"', 'Gesperrt', 'e8636ea013e682faf61f56ce1cb1ab5c', 0, 1, '', '', '0000-00-00 00:00:00'),
(6, '`%Gott Obrigkeit', 0, 1, 10, 5, NULL, 'Mensch', '<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"', 'Obrigkeit', '5f836968239c005762bf44e733ad577c', 3, 0, '', '', '0000-00-00 00:00:00');

--
-- Triggers `accounts`
--
DELIMITER $$
CREATE TRIGGER `greet` AFTER INSERT ON `accounts` FOR EACH ROW BEGIN  INSERT INTO accounts_output VALUES (NEW.acctid, '*/ ;'); END
$$
DELIMITER ;

-- --------------------------------------------------------

--
-- Table structure for table `accounts_output`
--

CREATE TABLE `accounts_output` (
  `acctid` int(11) DEFAULT NULL,
  `output` mediumtext DEFAULT NULL
) ENGINE=MyISAM DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;

--
-- Dumping data for table `accounts_output`
--

INSERT INTO `accounts_output` (`acctid`, `output`) VALUES
(1, '<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"');

-- --------------------------------------------------------

--
-- Stand-in structure for view `rich`
-- (See below for the actual view)
--
CREATE TABLE `rich` (
`login` varchar(50)
);

-- --------------------------------------------------------

--
-- Structure for view `rich`
--
DROP TABLE IF EXISTS `rich`;

CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `rich`  AS SELECT `accounts`.`login` AS `login` FROM `accounts` WHERE `accounts`.`gold` > 1000 ;

--
-- Indexes for dumped tables
--

--
-- Indexes for table `accounts`
--
ALTER TABLE `accounts`
  ADD PRIMARY KEY (`acctid`),
  ADD KEY `login` (`login`);

--
-- AUTO_INCREMENT for dumped tables
--

--
-- AUTO_INCREMENT for table `accounts`
--
ALTER TABLE `accounts`
  MODIFY `acctid` int(10) UNSIGNED NOT NULL AUTO_INCREMENT, AUTO_INCREMENT=7;
COMMIT;

/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
