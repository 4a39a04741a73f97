// RUN: kerf-opt %s --kerf-simplify --mlir-print-local-scope | FileCheck %s
// RUN: kerf-opt %s --kerf-simplify=goal=ops --mlir-print-local-scope | FileCheck %s

// Slow compile: a chain of 48 disjoint inserts into one empty tensor.
// Every row equals %row; analysis time should grow about linearly with the chain.
// CHECK-LABEL: func @stack_rows(
// CHECK-SAME: %[[ROW:.*]]: tensor<3xf32>) ->
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty()
// CHECK-NEXT: %[[INSERT:.*]] = tensor.insert_slice %[[ROW]] into %[[EMPTY]][0, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_2:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT]][1, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_3:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_2]][2, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_4:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_3]][3, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_5:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_4]][4, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_6:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_5]][5, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_7:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_6]][6, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_8:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_7]][7, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_9:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_8]][8, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_10:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_9]][9, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_11:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_10]][10, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_12:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_11]][11, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_13:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_12]][12, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_14:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_13]][13, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_15:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_14]][14, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_16:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_15]][15, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_17:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_16]][16, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_18:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_17]][17, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_19:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_18]][18, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_20:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_19]][19, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_21:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_20]][20, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_22:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_21]][21, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_23:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_22]][22, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_24:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_23]][23, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_25:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_24]][24, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_26:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_25]][25, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_27:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_26]][26, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_28:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_27]][27, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_29:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_28]][28, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_30:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_29]][29, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_31:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_30]][30, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_32:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_31]][31, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_33:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_32]][32, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_34:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_33]][33, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_35:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_34]][34, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_36:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_35]][35, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_37:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_36]][36, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_38:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_37]][37, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_39:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_38]][38, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_40:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_39]][39, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_41:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_40]][40, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_42:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_41]][41, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_43:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_42]][42, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_44:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_43]][43, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_45:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_44]][44, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_46:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_45]][45, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_47:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_46]][46, 0] [1, 3] [1, 1]
// CHECK-NEXT: %[[INSERT_48:.*]] = tensor.insert_slice %[[ROW]] into %[[INSERT_47]][47, 0] [1, 3] [1, 1]
// CHECK-NEXT: return %[[INSERT_48]]
func.func @stack_rows(%row: tensor<3xf32>) -> tensor<48x3xf32> {
  %t0 = tensor.empty() : tensor<48x3xf32>
  %t1 = tensor.insert_slice %row into %t0[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t2 = tensor.insert_slice %row into %t1[1, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t3 = tensor.insert_slice %row into %t2[2, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t4 = tensor.insert_slice %row into %t3[3, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t5 = tensor.insert_slice %row into %t4[4, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t6 = tensor.insert_slice %row into %t5[5, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t7 = tensor.insert_slice %row into %t6[6, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t8 = tensor.insert_slice %row into %t7[7, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t9 = tensor.insert_slice %row into %t8[8, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t10 = tensor.insert_slice %row into %t9[9, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t11 = tensor.insert_slice %row into %t10[10, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t12 = tensor.insert_slice %row into %t11[11, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t13 = tensor.insert_slice %row into %t12[12, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t14 = tensor.insert_slice %row into %t13[13, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t15 = tensor.insert_slice %row into %t14[14, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t16 = tensor.insert_slice %row into %t15[15, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t17 = tensor.insert_slice %row into %t16[16, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t18 = tensor.insert_slice %row into %t17[17, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t19 = tensor.insert_slice %row into %t18[18, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t20 = tensor.insert_slice %row into %t19[19, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t21 = tensor.insert_slice %row into %t20[20, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t22 = tensor.insert_slice %row into %t21[21, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t23 = tensor.insert_slice %row into %t22[22, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t24 = tensor.insert_slice %row into %t23[23, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t25 = tensor.insert_slice %row into %t24[24, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t26 = tensor.insert_slice %row into %t25[25, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t27 = tensor.insert_slice %row into %t26[26, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t28 = tensor.insert_slice %row into %t27[27, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t29 = tensor.insert_slice %row into %t28[28, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t30 = tensor.insert_slice %row into %t29[29, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t31 = tensor.insert_slice %row into %t30[30, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t32 = tensor.insert_slice %row into %t31[31, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t33 = tensor.insert_slice %row into %t32[32, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t34 = tensor.insert_slice %row into %t33[33, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t35 = tensor.insert_slice %row into %t34[34, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t36 = tensor.insert_slice %row into %t35[35, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t37 = tensor.insert_slice %row into %t36[36, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t38 = tensor.insert_slice %row into %t37[37, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t39 = tensor.insert_slice %row into %t38[38, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t40 = tensor.insert_slice %row into %t39[39, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t41 = tensor.insert_slice %row into %t40[40, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t42 = tensor.insert_slice %row into %t41[41, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t43 = tensor.insert_slice %row into %t42[42, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t44 = tensor.insert_slice %row into %t43[43, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t45 = tensor.insert_slice %row into %t44[44, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t46 = tensor.insert_slice %row into %t45[45, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t47 = tensor.insert_slice %row into %t46[46, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  %t48 = tensor.insert_slice %row into %t47[47, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<48x3xf32>
  return %t48 : tensor<48x3xf32>
}
