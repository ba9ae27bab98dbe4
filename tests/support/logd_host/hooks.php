<?php
// Stands for all three places at once.
require_once 'common.php';
require 'lib/modules.php';
page_header('Hooks');
modulehook('inn', array());
modulehook('village', array('tavernnav' => 'Tavern Street', 'schemas' => array('tavernnav' => '')));
modulehook('darkhorsegame', array('return' => 'forest.php'));
page_footer();
