-- MySQL dump 10.13  Distrib 5.7.20, for Linux (x86_64)
--
-- Host: localhost    Database: logd
-- ------------------------------------------------------
-- Server version	5.7.20

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!40101 SET NAMES utf8 */;
/*!40103 SET @OLD_TIME_ZONE=@@TIME_ZONE */;
/*!40103 SET TIME_ZONE='+00:00' */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;

--
-- Current Database: `logd`
--

CREATE DATABASE /*!32312 IF NOT EXISTS*/ `logd` /*!40100 DEFAULT CHARACTER SET utf8 */;

USE `logd`;

--
-- Table structure for table `accounts`
--

DROP TABLE IF EXISTS `accounts`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8 */;
CREATE TABLE `accounts` (
  `acctid` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `name` varchar(100) NOT NULL COMMENT 'Titel, Farben (und Name)',
  `sex` tinyint(4) NOT NULL DEFAULT '0',
  `level` int(10) unsigned NOT NULL DEFAULT '1',
  `gold` int(10) unsigned NOT NULL DEFAULT '0',
  `goldinbank` int(11) NOT NULL DEFAULT '0',
  `charm` float unsigned DEFAULT NULL,
  `rasse` enum('Mensch','Elf, hoch') DEFAULT 'Mensch',
  `output` mediumtext,
  `login` varchar(50) NOT NULL,
  `password` varchar(255) NOT NULL,
  `superuser` int(10) unsigned NOT NULL DEFAULT '0',
  `locked` tinyint(4) NOT NULL DEFAULT '0',
  `emailaddress` varchar(128) NOT NULL DEFAULT '',
  `emailvalidation` varchar(32) NOT NULL DEFAULT '',
  `laston` datetime NOT NULL DEFAULT '0000-00-00 00:00:00',
  PRIMARY KEY (`acctid`),
  KEY `login` (`login`)
) ENGINE=MyISAM AUTO_INCREMENT=7 DEFAULT CHARSET=latin1;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `accounts`
--

LOCK TABLES `accounts` WRITE;
/*!40000 ALTER TABLE `accounts` DISABLE KEYS */;
INSERT INTO `accounts` VALUES (1,'`^Ritter `@Alrik`0',0,1,1250,300,NULL,'Mensch','<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"','Alrik','e8636ea013e682faf61f56ce1cb1ab5c',0,0,'','','0000-00-00 00:00:00'),(2,'`$Bauernjunge `bJörg',0,1,50,0,NULL,'Mensch','<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"','Jörg','5581a8a6c7a274b2a7a12d3ade6ce1ad',0,0,'','','0000-00-00 00:00:00'),(3,'Magd <Mira> & \'Nebel\'`',0,1,0,-200,NULL,'Mensch','<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"','Mira Nebel','a1fb000745514d5030469e13367ade30',0,0,'','','0000-00-00 00:00:00'),(4,'`QKönig Krösus',0,1,4294967295,0,NULL,'Mensch','<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"','Krösus','1c2862b382b3f35b7bd55d98c0f9c172',0,0,'','','0000-00-00 00:00:00'),(5,'Knecht Gesperrt',0,1,77,0,NULL,'Mensch','<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"','Gesperrt','e8636ea013e682faf61f56ce1cb1ab5c',0,1,'','','0000-00-00 00:00:00'),(6,'`%Gott Obrigkeit',0,1,10,5,NULL,'Mensch','<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"','Obrigkeit','5f836968239c005762bf44e733ad577c',3,0,'','','0000-00-00 00:00:00');
/*!40000 ALTER TABLE `accounts` ENABLE KEYS */;
UNLOCK TABLES;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8 */ ;
/*!50003 SET character_set_results = utf8 */ ;
/*!50003 SET collation_connection  = utf8_general_ci */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION' */ ;
DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=`root`@`localhost`*/ /*!50003 TRIGGER greet AFTER INSERT ON accounts FOR EACH ROW BEGIN  INSERT INTO accounts_output VALUES (NEW.acctid, '*/ ;'); END */;;
DELIMITER ;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;

--
-- Table structure for table `accounts_output`
--

DROP TABLE IF EXISTS `accounts_output`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8 */;
CREATE TABLE `accounts_output` (
  `acctid` int(11) DEFAULT NULL,
  `output` mediumtext
) ENGINE=MyISAM DEFAULT CHARSET=latin1;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `accounts_output`
--

LOCK TABLES `accounts_output` WRITE;
/*!40000 ALTER TABLE `accounts_output` DISABLE KEYS */;
INSERT INTO `accounts_output` VALUES (1,'<a href=\'inn.php?c=1-2\'>Zur Kneipe</a>\n\'); INSERT INTO `accounts` VALUES (9,\'x\'); -- \\ \"/* ü */\"');
/*!40000 ALTER TABLE `accounts_output` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Temporary table structure for view `rich`
--

DROP TABLE IF EXISTS `rich`;
/*!50001 DROP VIEW IF EXISTS `rich`*/;
SET @saved_cs_client     = @@character_set_client;
SET character_set_client = utf8;
/*!50001 CREATE VIEW `rich` AS SELECT 
 1 AS `login`*/;
SET character_set_client = @saved_cs_client;

--
-- Dumping routines for database 'logd'
--
/*!50003 DROP PROCEDURE IF EXISTS `add_guest` */;
/*!50003 SET @saved_cs_client      = @@character_set_client */ ;
/*!50003 SET @saved_cs_results     = @@character_set_results */ ;
/*!50003 SET @saved_col_connection = @@collation_connection */ ;
/*!50003 SET character_set_client  = utf8 */ ;
/*!50003 SET character_set_results = utf8 */ ;
/*!50003 SET collation_connection  = utf8_general_ci */ ;
/*!50003 SET @saved_sql_mode       = @@sql_mode */ ;
/*!50003 SET sql_mode              = 'ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_CREATE_USER,NO_ENGINE_SUBSTITUTION' */ ;
DELIMITER ;;
CREATE DEFINER=`root`@`localhost` PROCEDURE `add_guest`()
BEGIN SET @n = 1; INSERT INTO accounts (name, login, password) VALUES ('Gast', 'Gast', ''); END ;;
DELIMITER ;
/*!50003 SET sql_mode              = @saved_sql_mode */ ;
/*!50003 SET character_set_client  = @saved_cs_client */ ;
/*!50003 SET character_set_results = @saved_cs_results */ ;
/*!50003 SET collation_connection  = @saved_col_connection */ ;

--
-- Current Database: `logd`
--

USE `logd`;

--
-- Final view structure for view `rich`
--

/*!50001 DROP VIEW IF EXISTS `rich`*/;
/*!50001 SET @saved_cs_client          = @@character_set_client */;
/*!50001 SET @saved_cs_results         = @@character_set_results */;
/*!50001 SET @saved_col_connection     = @@collation_connection */;
/*!50001 SET character_set_client      = utf8 */;
/*!50001 SET character_set_results     = utf8 */;
/*!50001 SET collation_connection      = utf8_general_ci */;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=`root`@`localhost` SQL SECURITY DEFINER */
/*!50001 VIEW `rich` AS select `accounts`.`login` AS `login` from `accounts` where (`accounts`.`gold` > 1000) */;
/*!50001 SET character_set_client      = @saved_cs_client */;
/*!50001 SET character_set_results     = @saved_cs_results */;
/*!50001 SET collation_connection      = @saved_col_connection */;
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;

-- Dump completed on 2026-12-25  3:14:26
